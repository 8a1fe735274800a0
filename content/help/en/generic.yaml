copy:
  summary: Copies a key's value to another key.
  about: The time to live is copied too. An existing destination is left alone unless you say `REPLACE`.
  returns: '1 if it was copied, else 0.'
  example:
    - RPUSH line amy bo
    - COPY line backup
    - LRANGE backup 0 -1
del:
  summary: Deletes keys.
  about: Every element is freed before the reply, so deleting a huge value makes all clients wait. `UNLINK` frees it in the background. It takes names, not patterns.
  returns: How many keys were deleted.
  example:
    - MSET a 1 b 2
    - DEL a b c
dump:
  summary: Packs a key's value into bytes that RESTORE can read.
  about: The bytes end in a version and a checksum. They do not hold the time to live.
  returns: The bytes, or nil for a missing key.
  example:
    - SET n 10
    - DUMP n
exists:
  summary: Counts how many of the given keys exist.
  returns: The count. A key named twice counts twice.
  example:
    - SET a 1
    - EXISTS a
    - EXISTS a b c
expire:
  summary: Gives a key a time to live, in seconds.
  about: Changing the value (`INCR`, `HSET`) keeps the deadline; replacing it (`SET`) removes it. `NX` acts only on a key with no deadline and `XX` on one that has it; `GT` only lengthens and `LT` only shortens. Zero or less deletes the key.
  returns: '1 if it was set, 0 if the key is missing or the condition failed.'
  example:
    - SET login:42 amy
    - EXPIRE login:42 600
    - TTL login:42
expireat:
  summary: Makes a key expire at a Unix time, in seconds.
  about: A time in the past deletes the key at once.
  returns: '1 if it was set, else 0.'
  example:
    - SET offer on
    - EXPIREAT offer 4102444800
    - EXPIRETIME offer
expiretime:
  summary: Gives the Unix time, in seconds, at which a key expires.
  returns: The time; -1 if the key has no deadline; -2 if it is missing.
  example:
    - SET offer on EXAT 4102444800
    - EXPIRETIME offer
keys:
  summary: Lists every key that matches a pattern.
  about: It looks at every key in the database, however few match, and no other client is served meanwhile. On a live server use `SCAN`. In a pattern, `*` is any text, `?` one byte and `[ab]` a choice.
  returns: The keys, in no promised order.
  example:
    - MSET user:1 amy user:2 bo cart:1 tea
    - KEYS user:*
migrate:
  summary: Moves keys to another server.
move:
  summary: Moves a key to another database.
  returns: '1 if it moved; 0 if it is missing here or already exists there.'
  example:
    - SET a 1
    - MOVE a 1
    - SELECT 1
    - GET a
object:
  summary: Looks at how a key is stored and used.
object|encoding:
  summary: Names the structure that holds a key's value.
  about: Small values are packed (`listpack`, `intset`, `embstr`, `int`). Past a threshold Redis converts them to a structure that is faster at that size (`hashtable`, `skiplist`, `quicklist`, `raw`).
  returns: The name, or nil for a missing key.
  example:
    - SADD ids 1 2 3
    - OBJECT ENCODING ids
    - SADD ids amy
    - OBJECT ENCODING ids
object|freq:
  summary: Gives the counter of how often a key is used.
  about: It is kept only under an LFU `maxmemory-policy`. It grows ever more slowly up to 255, and fades with time.
  returns: The counter.
  example:
    - CONFIG SET maxmemory-policy allkeys-lfu
    - SET a 1
    - OBJECT FREQ a
object|help:
  summary: Lists the subcommands of OBJECT.
object|idletime:
  summary: Gives the seconds since a key was last used.
  about: This is what LRU eviction compares. Asking does not count as a use.
  returns: The seconds, or nil for a missing key.
  example:
    - SET a 1
    - OBJECT IDLETIME a
object|refcount:
  summary: Counts the references that Redis holds to a value.
  returns: The count, or nil for a missing key.
  example:
    - SET name amy
    - OBJECT REFCOUNT name
persist:
  summary: Removes a key's time to live.
  returns: '1 if a deadline was removed, else 0.'
  example:
    - SET draft hello EX 60
    - PERSIST draft
    - TTL draft
pexpire:
  summary: Gives a key a time to live, in milliseconds.
  about: The options are those of `EXPIRE`.
  returns: '1 if it was set, else 0.'
  example:
    - SET lock amy
    - PEXPIRE lock 1500
    - PTTL lock
pexpireat:
  summary: Makes a key expire at a Unix time, in milliseconds.
  returns: '1 if it was set, else 0.'
  example:
    - SET offer on
    - PEXPIREAT offer 4102444800000
pexpiretime:
  summary: Gives the Unix time, in milliseconds, at which a key expires.
  returns: The time; -1 if the key has no deadline; -2 if it is missing.
  example:
    - SET offer on EXAT 4102444800
    - PEXPIRETIME offer
pttl:
  summary: Gives the milliseconds that a key has left.
  returns: The time; -1 if the key has no deadline; -2 if it is missing.
  example:
    - SET lock amy EX 2
    - PTTL lock
randomkey:
  summary: Picks a key at random.
  returns: A key, or nil if the database is empty.
  example:
    - MSET a 1 b 2 c 3
    - RANDOMKEY
rename:
  summary: Gives a key a new name.
  about: The time to live goes with it. Whatever had the new name is deleted, so you can build a value aside and swap it in at once.
  returns: '`OK`, or an error for a missing key.'
  example:
    - SET draft hello
    - RENAME draft page
    - GET page
renamenx:
  summary: Gives a key a new name, only if that name is free.
  returns: '1 if it was renamed, else 0.'
  example:
    - MSET a 1 b 2
    - RENAMENX a b
    - RENAMENX a c
restore:
  summary: Makes a key from the bytes that DUMP gave.
  about: The time to live is in milliseconds, and 0 means none.
  returns: '`OK`, or an error if the key exists or the bytes are damaged.'
  example:
    - RESTORE n 0 "\x00\xc0\n\t\x00\xbem\x06\x89Z(\x00\n"
    - GET n
scan:
  summary: Walks the keys of the database a page at a time.
  about: Start at cursor 0 and pass each cursor back until 0 returns. A key that is there throughout comes at least once, and may come twice. `COUNT` is how much to look at; `MATCH` filters afterwards, so an empty page is not the end.
  returns: The next cursor, and a page of keys.
  example:
    - MSET user:1 amy user:2 bo cart:1 tea
    - SCAN 0 MATCH user:* COUNT 100
sort:
  summary: Sorts the elements of a list, set or sorted set.
  about: It sorts as numbers unless you say `ALPHA`. `BY` sorts by other keys and `GET` returns other keys, with `*` standing for the element. The work is done anew each time; a sorted set keeps its order.
  returns: The elements; with `STORE`, how many were stored.
  example:
    - RPUSH ids 3 1 2
    - MSET name:1 amy name:2 bo name:3 cy
    - SORT ids DESC GET name:*
sort_ro:
  summary: Sorts like SORT, but cannot store the result.
  returns: The elements.
  example:
    - SADD names cy amy bo
    - SORT_RO names ALPHA
touch:
  summary: Marks keys as just used, without reading them.
  about: LRU eviction then picks them later.
  returns: How many of the keys exist.
  example:
    - SET a 1
    - TOUCH a b
ttl:
  summary: Gives the seconds that a key has left.
  returns: The time; -1 if the key has no deadline; -2 if it is missing.
  example:
    - SET code 4711 EX 300
    - TTL code
    - TTL nobody
type:
  summary: Names the type of a key's value.
  returns: '`string`, `list`, `hash`, `set`, `zset` or `stream`; `none` for a missing key.'
  example:
    - RPUSH line amy
    - TYPE line
    - TYPE nobody
unlink:
  summary: Deletes keys, and frees large values in the background.
  about: The key is gone at once, as with `DEL`, but no client waits while its elements are freed.
  returns: How many keys were deleted.
  example:
    - MSET a 1 b 2
    - UNLINK a b c
wait:
  summary: Waits until replicas have received this client's writes.
waitaof:
  summary: Waits until this client's writes are safe in the append-only file.
