blmove:
  summary: Moves an element from one list to another, waiting if the source is empty.
  about: The timeout is in seconds, and 0 waits for ever. A worker that moves a job to its own list, instead of popping it, does not lose the job if it crashes.
  returns: The element, or nil when the time runs out.
  example:
    - RPUSH jobs mail resize
    - BLMOVE jobs doing LEFT RIGHT 5
    - LRANGE doing 0 -1
blmpop:
  summary: Pops elements from the first list that has any, waiting if all are empty.
  about: The timeout comes first, in seconds, and 0 waits for ever.
  returns: The key and the elements, or nil when the time runs out.
  example:
    - RPUSH jobs a b c
    - BLMPOP 5 2 urgent jobs LEFT COUNT 2
blpop:
  summary: Pops the first element of a list, waiting until there is one.
  about: The keys are tried in order, so put the urgent one first. Only this client waits, and waiting clients are served in turn. The timeout is in seconds, and 0 waits for ever.
  returns: The key and the element, or nil when the time runs out.
  example:
    - RPUSH jobs mail resize
    - BLPOP urgent jobs 5
brpop:
  summary: Pops the last element of a list, waiting until there is one.
  about: The keys are tried in order. The timeout is in seconds, and 0 waits for ever.
  returns: The key and the element, or nil when the time runs out.
  example:
    - LPUSH jobs mail resize
    - BRPOP jobs 5
brpoplpush:
  summary: Moves the last element of a list to the front of another, waiting if there is none.
  returns: The element, or nil when the time runs out.
  example:
    - LPUSH jobs mail resize
    - BRPOPLPUSH jobs doing 5
lindex:
  summary: Reads the element at a position in a list.
  about: '0 is the first and -1 the last. Redis walks there from an end, so the middle of a long list is slow.'
  returns: The element, or nil if the list is not that long.
  example:
    - RPUSH line amy bo cy
    - LINDEX line 0
    - LINDEX line -1
linsert:
  summary: Inserts an element before or after another.
  about: Redis searches from the front for the first element equal to the pivot.
  returns: The new length; -1 if the pivot is not there; 0 for a missing key.
  example:
    - RPUSH line amy cy
    - LINSERT line BEFORE cy bo
    - LRANGE line 0 -1
llen:
  summary: Counts the elements of a list.
  about: The count is stored, so nothing is walked.
  returns: The length, or 0 for a missing key.
  example:
    - RPUSH line amy bo cy
    - LLEN line
lmove:
  summary: Moves an element from an end of one list to an end of another.
  about: The element is always in one list or the other. With the same key twice, it rotates the list.
  returns: The element, or nil if the source is empty.
  example:
    - RPUSH jobs mail resize
    - LMOVE jobs doing LEFT RIGHT
    - LRANGE doing 0 -1
lmpop:
  summary: Pops elements from the first list that has any.
  returns: The key and the elements, or nil if all the lists are empty.
  example:
    - RPUSH jobs a b c
    - LMPOP 2 urgent jobs LEFT COUNT 2
lpop:
  summary: Removes and returns the first elements of a list.
  about: A list that loses its last element is deleted.
  returns: The element, or with a count an array of them; nil for a missing key.
  example:
    - RPUSH line amy bo cy
    - LPOP line
    - LPOP line 2
lpos:
  summary: Finds where an element stands in a list.
  about: '`RANK 2` skips the first match, and a negative rank searches from the back. `COUNT 0` finds every match. `MAXLEN` limits how far to look.'
  returns: The position or nil; with `COUNT`, an array of positions.
  example:
    - RPUSH rolls 3 6 1 6
    - LPOS rolls 6
    - LPOS rolls 6 COUNT 0
lpush:
  summary: Adds elements to the front of a list.
  about: A missing key becomes a list. Elements go in one at a time, so the last one given ends up first.
  returns: The new length.
  example:
    - LPUSH feed a b c
    - LRANGE feed 0 -1
lpushx:
  summary: Adds elements to the front of a list, only if it exists.
  returns: The new length, or 0 for a missing key.
  example:
    - LPUSHX feed a
    - LPUSH feed a
    - LPUSHX feed b
lrange:
  summary: Reads a stretch of a list.
  about: Both ends are included, and -1 is the last element. `0 -1` reads the whole list, however long it is.
  returns: The elements, in order.
  example:
    - RPUSH line amy bo cy dan
    - LRANGE line 0 1
    - LRANGE line -2 -1
lrem:
  summary: Removes elements that equal a value from a list.
  about: A positive count removes that many from the front, a negative one from the back, and 0 removes all.
  returns: How many were removed.
  example:
    - RPUSH rolls 6 3 6 1 6
    - LREM rolls 2 6
    - LRANGE rolls 0 -1
lset:
  summary: Replaces the element at a position in a list.
  returns: '`OK`, or an error if there is no such position.'
  example:
    - RPUSH line amy bo
    - LSET line 1 cy
    - LRANGE line 0 -1
ltrim:
  summary: Keeps one stretch of a list and drops the rest.
  about: After each `LPUSH`, `LTRIM key 0 99` keeps the newest hundred and has only one element to drop.
  returns: '`OK`.'
  example:
    - LPUSH feed a b c d
    - LTRIM feed 0 2
    - LRANGE feed 0 -1
rpop:
  summary: Removes and returns the last elements of a list.
  about: A list that loses its last element is deleted.
  returns: The element, or with a count an array of them; nil for a missing key.
  example:
    - RPUSH line amy bo cy
    - RPOP line
    - RPOP line 2
rpoplpush:
  summary: Moves the last element of a list to the front of another.
  returns: The element, or nil if the source is empty.
  example:
    - LPUSH jobs mail resize
    - RPOPLPUSH jobs doing
rpush:
  summary: Adds elements to the back of a list.
  about: A missing key becomes a list. With `LPOP` at the other end, it makes a queue.
  returns: The new length.
  example:
    - RPUSH line amy bo
    - RPUSH line cy
    - LRANGE line 0 -1
rpushx:
  summary: Adds elements to the back of a list, only if it exists.
  returns: The new length, or 0 for a missing key.
  example:
    - RPUSHX line amy
    - RPUSH line amy
    - RPUSHX line bo
