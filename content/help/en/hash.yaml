hdel:
  summary: Removes fields from a hash.
  about: A hash that loses its last field is deleted.
  returns: How many were removed.
  example:
    - HSET user:7 name amy city Oslo
    - HDEL user:7 city age
hexists:
  summary: Tells whether a hash has a field.
  returns: '1 or 0.'
  example:
    - HSET user:7 name amy
    - HEXISTS user:7 name
    - HEXISTS user:7 age
hexpire:
  summary: Gives fields of a hash a time to live, in seconds.
  about: Each field expires by itself, and `HSET` on it removes its deadline. `NX` acts only on a field with no deadline and `XX` on one that has it; `GT` only lengthens and `LT` only shortens.
  returns: 'For each field: 1 if set, 0 if the condition failed, 2 if it was deleted at once, -2 if there is no such field.'
  example:
    - HSET user:7 name amy code 4711
    - HEXPIRE user:7 300 FIELDS 1 code
    - HTTL user:7 FIELDS 2 code name
hexpireat:
  summary: Makes fields of a hash expire at a Unix time, in seconds.
  about: A time in the past deletes them at once.
  returns: For each field, the same numbers as `HEXPIRE`.
  example:
    - HSET user:7 code 4711
    - HEXPIREAT user:7 4102444800 FIELDS 1 code
    - HEXPIRETIME user:7 FIELDS 1 code
hexpiretime:
  summary: Gives the Unix time, in seconds, at which fields of a hash expire.
  returns: 'For each field: the time, -1 if it has no deadline, or -2 if it is missing.'
  example:
    - HSET user:7 name amy code 4711
    - HEXPIREAT user:7 4102444800 FIELDS 1 code
    - HEXPIRETIME user:7 FIELDS 2 code name
hget:
  summary: Reads one field of a hash.
  returns: The value, or nil if the field or the key is missing.
  example:
    - HSET user:7 name amy city Oslo
    - HGET user:7 city
hgetall:
  summary: Reads every field and value of a hash.
  about: The reply is as large as the hash. For a big one, name the fields with `HMGET` or page through with `HSCAN`.
  returns: Fields and values in turn, in no promised order.
  example:
    - HSET user:7 name amy city Oslo
    - HGETALL user:7
hgetdel:
  summary: Reads fields of a hash and removes them.
  returns: The value of each field, or nil.
  example:
    - HSET user:7 name amy code 4711
    - HGETDEL user:7 FIELDS 1 code
    - HKEYS user:7
hgetex:
  summary: Reads fields of a hash and changes their time to live.
  returns: The value of each field, or nil.
  example:
    - HSET logins 42 amy
    - HGETEX logins EX 600 FIELDS 1 42
    - HTTL logins FIELDS 1 42
hincrby:
  summary: Adds a whole number to the integer in a field.
  about: A missing field counts as 0. The number may be negative.
  returns: The new value.
  example:
    - HINCRBY cart apples 3
    - HINCRBY cart apples -1
hincrbyfloat:
  summary: Adds a decimal number to the number in a field.
  returns: The new value, as a string.
  example:
    - HSET parcel kg 2
    - HINCRBYFLOAT parcel kg 0.5
hkeys:
  summary: Lists the fields of a hash.
  returns: The fields, in no promised order.
  example:
    - HSET user:7 name amy city Oslo
    - HKEYS user:7
hlen:
  summary: Counts the fields of a hash.
  returns: The count, or 0 for a missing key.
  example:
    - HSET user:7 name amy city Oslo
    - HLEN user:7
hmget:
  summary: Reads several fields of a hash.
  returns: One value for each field, in order; nil for a missing one.
  example:
    - HSET user:7 name amy city Oslo
    - HMGET user:7 name age city
hmset:
  summary: Stores several fields in a hash, as HSET now does.
  returns: '`OK`.'
  example:
    - HMSET user:7 name amy city Oslo
hpersist:
  summary: Removes the time to live from fields of a hash.
  returns: 'For each field: 1 if a deadline was removed, -1 if it had none, -2 if it is missing.'
  example:
    - HSETEX user:7 EX 60 FIELDS 1 code 4711
    - HPERSIST user:7 FIELDS 1 code
hpexpire:
  summary: Gives fields of a hash a time to live, in milliseconds.
  returns: For each field, the same numbers as `HEXPIRE`.
  example:
    - HSET user:7 code 4711
    - HPEXPIRE user:7 1500 FIELDS 1 code
    - HPTTL user:7 FIELDS 1 code
hpexpireat:
  summary: Makes fields of a hash expire at a Unix time, in milliseconds.
  returns: For each field, the same numbers as `HEXPIRE`.
  example:
    - HSET user:7 code 4711
    - HPEXPIREAT user:7 4102444800000 FIELDS 1 code
hpexpiretime:
  summary: Gives the Unix time, in milliseconds, at which fields of a hash expire.
  returns: 'For each field: the time, -1 if it has no deadline, or -2 if it is missing.'
  example:
    - HSET user:7 code 4711
    - HEXPIREAT user:7 4102444800 FIELDS 1 code
    - HPEXPIRETIME user:7 FIELDS 1 code
hpttl:
  summary: Gives the milliseconds that fields of a hash have left.
  returns: 'For each field: the time, -1 if it has no deadline, or -2 if it is missing.'
  example:
    - HSETEX user:7 EX 60 FIELDS 1 code 4711
    - HPTTL user:7 FIELDS 1 code
hrandfield:
  summary: Picks fields of a hash at random.
  about: A positive count gives different fields. A negative count gives exactly that many, and may repeat.
  returns: A field, or with a count an array of them.
  example:
    - HSET capitals no Oslo jp Tokyo pe Lima
    - HRANDFIELD capitals 2 WITHVALUES
hscan:
  summary: Walks the fields of a hash a page at a time.
  about: Start at cursor 0 and pass each cursor back until 0 returns. A small hash comes in one page, whatever `COUNT` says.
  returns: The next cursor, and a page of fields and values.
  example:
    - HSET user:7 name amy city Oslo
    - HSCAN user:7 0 MATCH c*
hset:
  summary: Stores fields in a hash.
  about: A missing key becomes a hash. Other fields, and the key's time to live, stay as they are.
  returns: How many fields are new; one that was overwritten does not count.
  example:
    - HSET user:7 name amy city Oslo
    - HSET user:7 city Lima
    - HGETALL user:7
hsetex:
  summary: Stores fields in a hash together with their time to live.
  about: '`FNX` stores them only if none of the fields exists, and `FXX` only if all do.'
  returns: '1 if they were stored, else 0.'
  example:
    - HSETEX user:7 EX 300 FIELDS 1 code 4711
    - HTTL user:7 FIELDS 1 code
hsetnx:
  summary: Stores a field, only if the hash does not have it.
  returns: '1 if it was stored, else 0.'
  example:
    - HSETNX seats 12A amy
    - HSETNX seats 12A bo
hstrlen:
  summary: Gives the length in bytes of a field's value.
  returns: The length, or 0 for a missing field.
  example:
    - HSET user:7 city Oslo
    - HSTRLEN user:7 city
httl:
  summary: Gives the seconds that fields of a hash have left.
  returns: 'For each field: the time, -1 if it has no deadline, or -2 if it is missing.'
  example:
    - HSET user:7 name amy code 4711
    - HEXPIRE user:7 300 FIELDS 1 code
    - HTTL user:7 FIELDS 3 code name age
hvals:
  summary: Lists the values of a hash.
  returns: The values, in no promised order.
  example:
    - HSET user:7 name amy city Oslo
    - HVALS user:7
