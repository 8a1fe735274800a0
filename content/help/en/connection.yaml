auth:
  summary: Gives the server a password.
  about: A server that has a password refuses other commands until then.
  returns: '`OK`, or an error.'
client:
  summary: Looks at connections and manages them.
client|caching:
  summary: Says whether the keys that the next command reads are tracked.
client|getname:
  summary: Gives this connection's name.
  returns: The name, or nil if it has none.
  example:
    - CLIENT SETNAME worker-1
    - CLIENT GETNAME
client|getredir:
  summary: Tells which client gets this one's notices of changed keys.
client|help:
  summary: Lists the subcommands of CLIENT.
client|id:
  summary: Gives this connection's number.
  about: Numbers rise and are never used twice.
  returns: The number.
  example:
    - CLIENT ID
client|info:
  summary: Describes this connection.
  returns: One line of `name=value` pairs.
  example:
    - CLIENT INFO
client|kill:
  summary: Closes connections.
  about: With filters, it closes those that match all of them, and spares your own unless you say `SKIPME NO`.
  returns: How many were closed; `OK` when given only an address.
  example:
    - CLIENT KILL TYPE PUBSUB
client|list:
  summary: Describes every connection.
  about: '`cmd` is its last command, `idle` the seconds since then, and the flag `b` means that it is blocked.'
  returns: One line for each.
  example:
    - CLIENT LIST
client|no-evict:
  summary: Spares this connection when clients are dropped for using too much memory.
  returns: '`OK`.'
  example:
    - CLIENT NO-EVICT ON
client|no-touch:
  summary: Keeps this connection's reads from counting as uses of a key.
  about: A tool can then look at keys without changing which ones are evicted.
  returns: '`OK`.'
  example:
    - CLIENT NO-TOUCH ON
client|pause:
  summary: Holds back clients' commands, or only their writes, for some milliseconds.
  returns: '`OK`.'
  example:
    - CLIENT PAUSE 100 WRITE
    - CLIENT UNPAUSE
client|reply:
  summary: Turns replies to this connection off or on.
  about: '`SKIP` drops only the next reply.'
  returns: '`OK` for `ON`; otherwise nothing.'
  example:
    - CLIENT REPLY ON
client|setinfo:
  summary: Records which client library this connection uses.
  returns: '`OK`.'
  example:
    - CLIENT SETINFO LIB-NAME go-redis
client|setname:
  summary: Names this connection.
  about: The name shows in `CLIENT LIST` and the slow log. It cannot hold spaces.
  returns: '`OK`.'
  example:
    - CLIENT SETNAME worker-1
client|tracking:
  summary: Asks to be told when keys that this client has read change.
client|trackinginfo:
  summary: Describes this connection's tracking of keys.
client|unblock:
  summary: Wakes a client that waits in a blocking command.
  about: It wakes as if its time had run out, or with `ERROR` gets an error.
  returns: '1 if it was blocked, else 0.'
  example:
    - CLIENT UNBLOCK 99
client|unpause:
  summary: Ends a pause early.
  returns: '`OK`.'
  example:
    - CLIENT UNPAUSE
echo:
  summary: Sends a message back.
  returns: The message.
  example:
    - ECHO "hello there"
hello:
  summary: Chooses the protocol version, and describes the server.
  about: Version 3 adds maps, sets, doubles and pushed messages to the replies.
  returns: Names and values.
  example:
    - HELLO 3
ping:
  summary: Checks that the server answers.
  returns: '`PONG`, or the message.'
  example:
    - PING
quit:
  summary: Asks the server to close the connection.
  about: Simply closing it does as well.
  returns: '`OK`.'
reset:
  summary: Returns the connection to how it began.
  about: It ends a transaction, subscriptions and `MONITOR`, and goes back to database 0 and RESP2. No data changes.
  returns: '`RESET`.'
  example:
    - MULTI
    - RESET
select:
  summary: Switches this connection to another database.
  about: There are 16, numbered from 0. Each has its own keys, but they share memory and take turns on one thread.
  returns: '`OK`.'
  example:
    - SET a 1
    - SELECT 1
    - GET a
