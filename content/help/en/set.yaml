sadd:
  summary: Adds members to a set.
  about: A missing key becomes a set. A member is never there twice, so the reply also tells you whether you have seen it before.
  returns: How many members are new.
  example:
    - SADD tags red blue
    - SADD tags red green
    - SCARD tags
scard:
  summary: Counts the members of a set.
  about: The count is stored, so nothing is walked.
  returns: The count, or 0 for a missing key.
  example:
    - SADD tags red blue
    - SCARD tags
sdiff:
  summary: Lists the members of the first set that are in none of the others.
  returns: The members, in no promised order.
  example:
    - SADD invited amy bo cy
    - SADD came amy cy
    - SDIFF invited came
sdiffstore:
  summary: Stores the members of the first set that are in none of the others.
  about: The destination is replaced, or deleted if the result is empty.
  returns: The size of the result.
  example:
    - SADD invited amy bo cy
    - SADD came amy cy
    - SDIFFSTORE absent invited came
    - SMEMBERS absent
sinter:
  summary: Lists the members that all the sets share.
  about: Redis walks the smallest set and asks the others about each member, so one small set keeps it cheap.
  returns: The members, in no promised order.
  example:
    - SADD amy go sql lua
    - SADD bo lua c go
    - SINTER amy bo
sintercard:
  summary: Counts the members that all the sets share.
  about: No members are sent, and `LIMIT` stops the count once it is high enough.
  returns: The count.
  example:
    - SADD amy go sql lua
    - SADD bo lua c go
    - SINTERCARD 2 amy bo
sinterstore:
  summary: Stores the members that all the sets share.
  about: The destination is replaced, or deleted if the result is empty.
  returns: The size of the result.
  example:
    - SADD amy go sql lua
    - SADD bo lua c go
    - SINTERSTORE both amy bo
sismember:
  summary: Tells whether a set has a member.
  returns: '1 or 0.'
  example:
    - SADD tags red blue
    - SISMEMBER tags red
    - SISMEMBER tags pink
smembers:
  summary: Lists every member of a set.
  about: The reply is as large as the set. To test one member use `SISMEMBER`; to read a big set use `SSCAN`.
  returns: The members, in no promised order.
  example:
    - SADD tags red blue
    - SMEMBERS tags
smismember:
  summary: Tells which of several members a set has.
  returns: '1 or 0 for each, in order.'
  example:
    - SADD tags red blue
    - SMISMEMBER tags red pink blue
smove:
  summary: Moves a member from one set to another.
  returns: '1 if it moved, 0 if the source does not have it.'
  example:
    - SADD waiting amy bo
    - SMOVE waiting seated amy
    - SMEMBERS seated
spop:
  summary: Removes and returns random members of a set.
  returns: A member, or with a count an array of them.
  example:
    - SADD raffle amy bo cy
    - SPOP raffle
    - SCARD raffle
srandmember:
  summary: Picks members of a set at random, and leaves them there.
  about: A positive count gives different members. A negative count gives exactly that many, and may repeat.
  returns: A member, or with a count an array of them.
  example:
    - SADD coin heads tails
    - SRANDMEMBER coin -3
srem:
  summary: Removes members from a set.
  about: A set that loses its last member is deleted.
  returns: How many were removed.
  example:
    - SADD tags red blue
    - SREM tags red pink
sscan:
  summary: Walks the members of a set a page at a time.
  about: Start at cursor 0 and pass each cursor back until 0 returns. A small set comes in one page, whatever `COUNT` says.
  returns: The next cursor, and a page of members.
  example:
    - SADD tags red blue black
    - SSCAN tags 0 MATCH b*
sunion:
  summary: Lists the members that are in any of the sets.
  returns: The members, each once, in no promised order.
  example:
    - SADD amy go sql
    - SADD bo go c
    - SUNION amy bo
sunionstore:
  summary: Stores the members that are in any of the sets.
  about: The destination is replaced, or deleted if the result is empty.
  returns: The size of the result.
  example:
    - SADD mon amy bo
    - SADD tue bo cy
    - SUNIONSTORE week mon tue
