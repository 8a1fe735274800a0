xack:
  summary: Tells a consumer group that entries have been dealt with.
  about: They leave the group's pending list, and stay in the stream.
  returns: How many were pending.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XACK orders packers 1-0
xackdel:
  summary: Acknowledges entries and deletes them from the stream.
  about: With `ACKED`, an entry is deleted only once every group has read and acknowledged it. `DELREF` also clears it from other groups' pending lists.
  returns: 'For each id: 1 if deleted, -1 if not found, 2 if another group still needs it.'
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XACKDEL orders packers IDS 1 1-0
xadd:
  summary: Adds an entry to the end of a stream.
  about: '`*` makes an id from the time in milliseconds and a sequence number; ids only ever rise. `MAXLEN` trims old entries, and with `~` it drops only whole nodes, which is cheaper.'
  returns: The new entry's id.
  example:
    - XADD orders * item tea cups 2
    - XLEN orders
xautoclaim:
  summary: Takes over entries that other consumers have left pending for too long.
  about: The idle time is in milliseconds. Start at 0 and pass each cursor back until `0-0` returns.
  returns: The next cursor, the entries claimed, and the ids of pending entries that no longer exist.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XAUTOCLAIM orders packers bo 0 0 JUSTID
xcfgset:
  summary: Sets how long a stream remembers producers' ids, to drop repeated entries.
xclaim:
  summary: Hands named pending entries to another consumer.
  about: An entry moves only if it has been idle for that many milliseconds. Claiming resets that time, so two rescuers do not both get it.
  returns: The entries claimed.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XCLAIM orders packers bo 0 1-0 JUSTID
xdel:
  summary: Deletes entries from a stream.
  about: An entry is only marked as deleted; its memory returns when its whole node is empty.
  returns: How many were deleted.
  example:
    - XADD orders 1-0 item tea
    - XDEL orders 1-0
    - XLEN orders
xdelex:
  summary: Deletes entries from a stream, with a say over groups that still need them.
  about: '`KEEPREF` leaves pending lists alone, `DELREF` clears the entries from them, and `ACKED` deletes only what every group has read and acknowledged.'
  returns: 'For each id: 1 if deleted, -1 if not found, 2 if a group still needs it.'
  example:
    - XADD orders 1-0 item tea
    - XDELEX orders ACKED IDS 2 1-0 9-0
xgroup:
  summary: Manages the consumer groups of a stream.
xgroup|create:
  summary: Makes a consumer group, which shares a stream's entries among its consumers.
  about: 'The id is the last entry that counts as already read: 0 for the whole stream, `$` for only new entries. `MKSTREAM` makes the stream if it is missing.'
  returns: '`OK`, or an error if the group exists.'
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
xgroup|createconsumer:
  summary: Adds a consumer to a group.
  about: '`XREADGROUP` also does this when it meets a new name.'
  returns: '1 if it is new, else 0.'
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
    - XGROUP CREATECONSUMER orders packers amy
xgroup|delconsumer:
  summary: Removes a consumer from a group.
  about: Its pending entries are forgotten, so claim them first.
  returns: How many entries it had pending.
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
    - XGROUP CREATECONSUMER orders packers amy
    - XGROUP DELCONSUMER orders packers amy
xgroup|destroy:
  summary: Removes a consumer group, with its consumers and pending list.
  returns: '1 if it existed, else 0.'
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
    - XGROUP DESTROY orders packers
xgroup|help:
  summary: Lists the subcommands of XGROUP.
xgroup|setid:
  summary: Moves a group's place in the stream.
  about: '0 makes it read everything again, and `$` skips to the end.'
  returns: '`OK`.'
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
    - XGROUP SETID orders packers 0
xidmprecord:
  summary: Restores a producer's id for an entry, when Redis replays its own log.
xinfo:
  summary: Describes a stream, its groups or their consumers.
xinfo|consumers:
  summary: Describes each consumer of a group.
  returns: 'For each: its name, how many entries it has pending, and how long it has been idle.'
  example:
    - XGROUP CREATE orders packers $ MKSTREAM
    - XGROUP CREATECONSUMER orders packers amy
    - XINFO CONSUMERS orders packers
xinfo|groups:
  summary: Describes each consumer group of a stream.
  about: '`lag` is how many entries the group has yet to read, and `pending` how many it has read but not acknowledged.'
  returns: Names and values for each group.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XINFO GROUPS orders
xinfo|help:
  summary: Lists the subcommands of XINFO.
xinfo|stream:
  summary: Describes a stream.
  about: '`FULL` adds entries, groups, consumers and pending lists.'
  returns: Names and values, among them the length and the first and last entries.
  example:
    - XADD orders 1-0 item tea
    - XINFO STREAM orders
xlen:
  summary: Counts the entries of a stream.
  about: Unlike other types, a stream still exists when it is empty.
  returns: The count.
  example:
    - XADD orders * item tea
    - XLEN orders
xnack:
  summary: Gives pending entries back to the group, for another consumer to claim at once.
  about: 'The mode sets the delivery count: `SILENT` takes this delivery off it, `FAIL` keeps it, and `FATAL` raises it to the maximum.'
  returns: How many were given back.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XNACK orders packers FAIL IDS 1 1-0
xpending:
  summary: Shows the entries that a group has read but not acknowledged.
  returns: A summary; with a range, each entry's id, consumer, idle time and number of deliveries.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XPENDING orders packers - + 10
xrange:
  summary: Reads the entries between two ids.
  about: '`-` and `+` are the two ends, and `(` before an id leaves it out. Ids begin with a time, so this also reads a span of time.'
  returns: The entries, oldest first.
  example:
    - XADD orders 1-0 item tea
    - XADD orders 2-0 item jam
    - XRANGE orders (1-0 + COUNT 10
xread:
  summary: Reads the entries that come after an id, and can wait for them.
  about: Reading removes nothing, so every reader sees every entry. Pass the last id that you saw; `$` means only what arrives from now on. `BLOCK` is in milliseconds.
  returns: Each stream that has entries, with them; nil if none has.
  example:
    - XADD orders 1-0 item tea
    - XADD orders 2-0 item jam
    - XREAD STREAMS orders 1-0
xreadgroup:
  summary: Reads entries as one consumer of a group.
  about: '`>` asks for entries that the group has not handed out; they stay pending until `XACK`. Any other id reads this consumer''s own pending entries again.'
  returns: Each stream with its entries; nil if there is nothing new.
  example:
    - XADD orders 1-0 item tea
    - XGROUP CREATE orders packers 0
    - XREADGROUP GROUP packers amy STREAMS orders >
    - XREADGROUP GROUP packers bo STREAMS orders >
xrevrange:
  summary: Reads the entries between two ids, newest first.
  about: The later id comes first.
  returns: The entries.
  example:
    - XADD orders 1-0 item tea
    - XADD orders 2-0 item jam
    - XREVRANGE orders + - COUNT 1
xsetid:
  summary: Sets the last id of a stream, which new ids must exceed.
  returns: '`OK`.'
  example:
    - XADD orders 1-0 item tea
    - XSETID orders 50-0
    - XADD orders 50-* item jam
xtrim:
  summary: Drops the oldest entries of a stream.
  about: '`MAXLEN` keeps that many, and `MINID` keeps those from an id on. With `~` only whole nodes go, which is cheaper and may keep a few more.'
  returns: How many were dropped.
  example:
    - XADD orders 1-0 item tea
    - XADD orders 2-0 item jam
    - XTRIM orders MAXLEN 1
