append:
  summary: Adds text to the end of a string.
  about: A missing key starts as an empty string. Redis keeps spare room behind the text, so many small appends stay cheap.
  returns: The new length in bytes.
  example:
    - APPEND log "up "
    - APPEND log down
    - GET log
decr:
  summary: Takes 1 from the integer in a key.
  about: A missing key counts as 0, and the result may go below zero.
  returns: The new value.
  example:
    - SET stock 3
    - DECR stock
decrby:
  summary: Takes a whole number from the integer in a key.
  returns: The new value.
  example:
    - SET stock 10
    - DECRBY stock 4
delex:
  summary: Deletes a key, if its value passes a test.
  about: '`IFEQ` and `IFNE` compare the value; `IFDEQ` and `IFDNE` compare its `DIGEST`. Use it to release a lock only while it is still yours.'
  returns: '1 if the key was deleted, else 0.'
  example:
    - SET lock amy
    - DELEX lock IFEQ bo
    - DELEX lock IFEQ amy
digest:
  summary: Gives a short fingerprint of a string.
  about: Hand it to `SET` or `DELEX` with `IFDEQ` to check that a large value has not changed, without sending the value back.
  returns: The hash in hexadecimal, or nil for a missing key.
  example:
    - SET page hello
    - DIGEST page
get:
  summary: Reads the string in a key.
  returns: The value, or nil for a missing key.
  example:
    - SET name amy
    - GET name
    - GET nobody
getdel:
  summary: Reads a string and deletes its key.
  about: Both happen as one, so only one client can ever get a one-time code.
  returns: The value, or nil for a missing key.
  example:
    - SET code 4711
    - GETDEL code
    - GETDEL code
getex:
  summary: Reads a string and changes its time to live.
  about: With `EX`, every read pushes the deadline back, which suits a login. `PERSIST` removes the deadline.
  returns: The value, or nil for a missing key.
  example:
    - SET login:42 amy
    - GETEX login:42 EX 600
    - TTL login:42
getrange:
  summary: Reads part of a string.
  about: Positions count bytes from 0, and both ends are included. -1 is the last byte.
  returns: The part, which may be empty.
  example:
    - SET day 2026-03-14
    - GETRANGE day 0 3
    - GETRANGE day -2 -1
getset:
  summary: Stores a string and gives back the one it replaced.
  about: Like `SET`, it removes any time to live.
  returns: The old value, or nil if there was none.
  example:
    - SET hits 57
    - GETSET hits 0
    - GET hits
incr:
  summary: Adds 1 to the integer in a key.
  about: A missing key counts as 0. Reading, adding and storing are one command, so two clients never lose each other's count. The time to live stays.
  returns: The new value, or an error if the string is not a 64-bit integer.
  example:
    - INCR visits
    - INCR visits
    - GET visits
incrby:
  summary: Adds a whole number to the integer in a key.
  about: A missing key counts as 0. The number may be negative.
  returns: The new value.
  example:
    - SET coins 100
    - INCRBY coins 25
incrbyfloat:
  summary: Adds a decimal number to the number in a key.
  about: Fractions are binary and can round. Count money in whole cents with `INCRBY`.
  returns: The new value, as a string.
  example:
    - SET temp 20
    - INCRBYFLOAT temp 1.5
    - INCRBYFLOAT temp -0.25
increx:
  summary: Adds to a number within bounds, and can set its time to live.
  about: A change that would pass `LBOUND` or `UBOUND` is not made; with `SATURATE` the value stops at the bound. `ENX` sets the deadline only if there is none, which makes a rate limiter in one command.
  returns: The value afterwards, and the amount that was really added.
  example:
    - INCREX calls UBOUND 2 EX 60 ENX
    - INCREX calls UBOUND 2 EX 60 ENX
    - INCREX calls UBOUND 2 EX 60 ENX
lcs:
  summary: Finds the longest sequence of bytes that two strings share, gaps allowed.
  about: The work is one length times the other, so keep it to short strings.
  returns: The sequence; its length with `LEN`; where its pieces lie with `IDX`.
  example:
    - MSET a kitten b sitting
    - LCS a b
    - LCS a b LEN
mget:
  summary: Reads several strings in one round trip.
  returns: One value for each key, in order. A key that is missing or holds another type gives nil.
  example:
    - MSET a 1 b 2
    - MGET a nobody b
mset:
  summary: Stores several strings at once.
  about: No client ever sees only some of them stored. Each key loses its time to live.
  returns: '`OK`.'
  example:
    - MSET first amy last ito
    - MGET first last
msetex:
  summary: Stores several strings at once, with one time to live for all.
  about: '`NX` stores them only if none of the keys exists, and `XX` only if all do.'
  returns: '1 if they were stored, else 0.'
  example:
    - MSETEX 2 a 1 b 2 EX 60
    - TTL b
msetnx:
  summary: Stores several strings, only if none of the keys exists.
  returns: '1 if all were stored, 0 if none was.'
  example:
    - MSETNX a 1 b 2
    - MSETNX b 9 c 3
    - MGET a b c
psetex:
  summary: Stores a string that expires after some milliseconds.
  returns: '`OK`.'
  example:
    - PSETEX flash 1500 saved
    - PTTL flash
set:
  summary: Stores a string in a key.
  about: It replaces whatever the key held, of any type, and removes its time to live unless you say `KEEPTTL`. `EX` sets a new one. `NX` stores only if the key is missing, `XX` only if it exists, and `IFEQ` only if it holds a given value.
  returns: '`OK`, or nil if a condition was not met. With `GET`, the old value.'
  example:
    - SET name amy
    - SET name bo NX
    - SET name cy GET EX 60
    - TTL name
setex:
  summary: Stores a string that expires after some seconds.
  about: The seconds come before the value.
  returns: '`OK`.'
  example:
    - SETEX code 300 4711
    - TTL code
setnx:
  summary: Stores a string, only if the key does not exist.
  about: It cannot set a time to live, so a lock taken with it outlives a client that crashes. `SET key value NX EX 30` does both.
  returns: '1 if it was stored, else 0.'
  example:
    - SETNX owner amy
    - SETNX owner bo
    - GET owner
setrange:
  summary: Overwrites part of a string, from a byte position on.
  about: A string that is too short is first padded with zero bytes, so a large offset takes that much memory.
  returns: The new length in bytes.
  example:
    - SET day 2026-03-14
    - SETRANGE day 5 12
    - GET day
strlen:
  summary: Gives the length of a string in bytes.
  about: 'Bytes are not letters: é takes two in UTF-8.'
  returns: The length, or 0 for a missing key.
  example:
    - SET word café
    - STRLEN word
substr:
  summary: Reads part of a string; the old name of GETRANGE.
  returns: The part, which may be empty.
  example:
    - SET day 2026-03-14
    - SUBSTR day 0 3
