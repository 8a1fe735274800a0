bzmpop:
  summary: Pops members from the first sorted set that has any, waiting if all are empty.
  about: The timeout comes first, in seconds, and 0 waits for ever.
  returns: The key and the members with their scores, or nil when the time runs out.
  example:
    - ZADD jobs 1 mail 2 resize
    - BZMPOP 5 2 urgent jobs MIN
bzpopmax:
  summary: Pops the member with the highest score, waiting until there is one.
  about: The keys are tried in order. The timeout is in seconds, and 0 waits for ever.
  returns: The key, the member and its score, or nil when the time runs out.
  example:
    - ZADD bids 10 amy 25 bo
    - BZPOPMAX bids 5
bzpopmin:
  summary: Pops the member with the lowest score, waiting until there is one.
  about: The keys are tried in order. The timeout is in seconds, and 0 waits for ever.
  returns: The key, the member and its score, or nil when the time runs out.
  example:
    - ZADD jobs 1 mail 2 resize
    - BZPOPMIN jobs 5
zadd:
  summary: Adds members to a sorted set, or changes their scores.
  about: The score comes before the member. Members are kept in order of score, and ties in byte order. `NX` only adds and `XX` only updates; `GT` lets a score only rise, and `LT` only fall.
  returns: How many members are new; with `CH`, new or changed; with `INCR`, the new score.
  example:
    - ZADD board 10 amy 25 bo
    - ZADD board GT CH 40 amy 5 bo
    - ZRANGE board 0 -1 WITHSCORES
zcard:
  summary: Counts the members of a sorted set.
  returns: The count, or 0 for a missing key.
  example:
    - ZADD board 10 amy 25 bo
    - ZCARD board
zcount:
  summary: Counts the members with a score in a range.
  about: '`(10` leaves 10 out, and `-inf` and `+inf` leave an end open. A skiplist subtracts two ranks instead of walking the range.'
  returns: The count.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZCOUNT board (10 +inf
zdiff:
  summary: Lists the members of the first sorted set that are in none of the others.
  returns: The members, in order of score.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZADD banned 0 bo
    - ZDIFF 2 board banned
zdiffstore:
  summary: Stores the members of the first sorted set that are in none of the others.
  returns: The size of the result.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZADD banned 0 bo
    - ZDIFFSTORE fair 2 board banned
zincrby:
  summary: Adds to a member's score.
  about: A missing member starts at 0. The amount may be negative or a fraction.
  returns: The new score.
  example:
    - ZINCRBY board 10 amy
    - ZINCRBY board 5 amy
zinter:
  summary: Lists the members that all the sorted sets share.
  about: Scores are multiplied by `WEIGHTS` and then added, unless `AGGREGATE` says otherwise. A plain set counts as scores of 1.
  returns: The members, in order of their combined score.
  example:
    - ZADD mon 10 amy 25 bo
    - ZADD tue 5 amy 40 cy
    - ZINTER 2 mon tue WITHSCORES
zintercard:
  summary: Counts the members that all the sorted sets share.
  about: '`LIMIT` stops the count once it is high enough.'
  returns: The count.
  example:
    - ZADD mon 10 amy 25 bo
    - ZADD tue 5 amy 40 cy
    - ZINTERCARD 2 mon tue
zinterstore:
  summary: Stores the members that all the sorted sets share.
  about: Scores combine as in `ZINTER`. The destination is replaced.
  returns: The size of the result.
  example:
    - ZADD mon 10 amy 25 bo
    - ZADD tue 5 amy 40 cy
    - ZINTERSTORE both 2 mon tue
    - ZSCORE both amy
zlexcount:
  summary: Counts the members in an alphabetical range.
  about: All scores must be equal. `[a` includes a and `(a` leaves it out; `-` and `+` are the two ends.
  returns: The count.
  example:
    - ZADD words 0 ant 0 bee 0 cat
    - ZLEXCOUNT words [b +
zmpop:
  summary: Pops the lowest or highest members from the first sorted set that has any.
  returns: The key and the members with their scores, or nil if all are empty.
  example:
    - ZADD jobs 1 mail 2 resize
    - ZMPOP 2 urgent jobs MIN
zmscore:
  summary: Reads the scores of several members.
  returns: One score for each member, in order; nil for a missing one.
  example:
    - ZADD board 10 amy 25 bo
    - ZMSCORE board bo eve amy
zpopmax:
  summary: Removes and returns the members with the highest scores.
  returns: Members and scores in turn.
  example:
    - ZADD bids 10 amy 25 bo
    - ZPOPMAX bids
zpopmin:
  summary: Removes and returns the members with the lowest scores.
  about: With a priority or a due time as the score, it makes a priority queue.
  returns: Members and scores in turn.
  example:
    - ZADD jobs 2 resize 1 mail
    - ZPOPMIN jobs
zrandmember:
  summary: Picks members of a sorted set at random.
  about: Scores play no part. A positive count gives different members; a negative count may repeat.
  returns: A member, or with a count an array of them.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZRANDMEMBER board 2
zrange:
  summary: Reads a stretch of a sorted set, by rank, by score or alphabetically.
  about: Ranks start at 0 with the lowest score, and both ends are included. `REV` starts from the highest, and then a `BYSCORE` or `BYLEX` range gives its high end first. `(10` leaves 10 out; `-inf` and `+inf` leave an end open.
  returns: The members in order, each followed by its score with `WITHSCORES`.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZRANGE board 0 1 REV WITHSCORES
    - ZRANGE board (10 +inf BYSCORE
zrangebylex:
  summary: Reads the members in an alphabetical range.
  about: All scores must be equal. `[a` includes a and `(a` leaves it out; `-` and `+` are the two ends.
  returns: The members, in order.
  example:
    - ZADD words 0 ant 0 bat 0 bee 0 cat
    - ZRANGEBYLEX words [b (c
zrangebyscore:
  summary: Reads the members with a score in a range.
  about: '`(10` leaves 10 out, and `-inf` and `+inf` leave an end open.'
  returns: The members, lowest score first.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZRANGEBYSCORE board 20 +inf
zrangestore:
  summary: Stores a stretch of a sorted set in another key.
  about: The range is written as for `ZRANGE`. The destination is replaced.
  returns: The size of the result.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZRANGESTORE top board 0 1 REV
    - ZRANGE top 0 -1
zrank:
  summary: Gives a member's position, counting from the lowest score.
  about: Ranks start at 0. A skiplist adds up the spans of the links that it follows, so it never counts members one by one.
  returns: The rank, or nil for a missing member.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZRANK board cy
zrem:
  summary: Removes members from a sorted set.
  returns: How many were removed.
  example:
    - ZADD board 10 amy 25 bo
    - ZREM board amy eve
zremrangebylex:
  summary: Removes the members in an alphabetical range.
  about: All scores must be equal. The range is written as for `ZLEXCOUNT`.
  returns: How many were removed.
  example:
    - ZADD words 0 ant 0 bee 0 cat
    - ZREMRANGEBYLEX words - (c
zremrangebyrank:
  summary: Removes the members between two ranks.
  about: '`0 -101` keeps only the hundred highest.'
  returns: How many were removed.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZREMRANGEBYRANK board 0 -3
    - ZRANGE board 0 -1
zremrangebyscore:
  summary: Removes the members with a score in a range.
  about: With times as scores, this drops whatever has left a sliding window.
  returns: How many were removed.
  example:
    - ZADD calls 100 a 130 b 170 c
    - ZREMRANGEBYSCORE calls -inf 110
zrevrange:
  summary: Reads a stretch of a sorted set by rank, highest score first.
  returns: The members, in order.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZREVRANGE board 0 1 WITHSCORES
zrevrangebylex:
  summary: Reads the members in an alphabetical range, backwards.
  about: The high end of the range comes first.
  returns: The members, in order.
  example:
    - ZADD words 0 ant 0 bee 0 cat
    - ZREVRANGEBYLEX words + [b
zrevrangebyscore:
  summary: Reads the members with a score in a range, highest first.
  about: The high end of the range comes first.
  returns: The members, in order.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZREVRANGEBYSCORE board +inf 20
zrevrank:
  summary: Gives a member's position, counting from the highest score.
  about: The leader has rank 0, so add 1 to show a place.
  returns: The rank, or nil for a missing member.
  example:
    - ZADD board 10 amy 25 bo 40 cy
    - ZREVRANK board cy
zscan:
  summary: Walks the members of a sorted set a page at a time.
  about: Start at cursor 0 and pass each cursor back until 0 returns. The pages of a large sorted set are not in order of score.
  returns: The next cursor, and a page of members and scores.
  example:
    - ZADD board 10 amy 25 bo
    - ZSCAN board 0 MATCH a*
zscore:
  summary: Reads a member's score.
  about: A large sorted set keeps a hash table beside its skiplist for just this question.
  returns: The score, or nil for a missing member.
  example:
    - ZADD board 10 amy 25 bo
    - ZSCORE board bo
zunion:
  summary: Lists the members that are in any of the sorted sets.
  about: Scores are multiplied by `WEIGHTS` and then added, unless `AGGREGATE` says otherwise. A plain set counts as scores of 1.
  returns: The members, in order of their combined score.
  example:
    - ZADD mon 10 amy 25 bo
    - ZADD tue 5 amy
    - ZUNION 2 mon tue WITHSCORES
zunionstore:
  summary: Stores the members that are in any of the sorted sets.
  about: Scores combine as in `ZUNION`. The destination is replaced.
  returns: The size of the result.
  example:
    - ZADD mon 10 amy 25 bo
    - ZADD tue 5 amy
    - ZUNIONSTORE week 2 mon tue
    - ZSCORE week amy
