acl:
  summary: Manages users and what they may do.
acl|cat:
  summary: Lists the categories of commands, or the commands in one.
acl|deluser:
  summary: Removes users and closes their connections.
acl|dryrun:
  summary: Tells whether a user would be allowed a command.
acl|genpass:
  summary: Makes a strong random password.
acl|getuser:
  summary: Describes one user's rights.
acl|help:
  summary: Lists the subcommands of ACL.
acl|list:
  summary: Lists every user with their rules.
acl|load:
  summary: Reads the users from their file again.
acl|log:
  summary: Shows the commands and logins that were refused lately.
acl|save:
  summary: Writes the users to their file.
acl|setuser:
  summary: Makes a user, or changes their rules.
acl|users:
  summary: Lists the users' names.
acl|whoami:
  summary: Names this connection's user.
bgrewriteaof:
  summary: Writes a shorter append-only file, in the background.
bgsave:
  summary: Writes a snapshot of the data to disk, in the background.
command:
  summary: Describes every command, for client libraries.
  returns: What `COMMAND INFO` gives, for all commands.
command|count:
  summary: Counts the commands.
  returns: The count.
  example:
    - COMMAND COUNT
command|docs:
  summary: Gives the summary and the arguments of commands.
  about: redis-cli builds its hints from this.
  returns: Names and values for each command.
  example:
    - COMMAND DOCS GET
command|getkeys:
  summary: Picks out the keys in a command line, without running it.
  returns: The keys.
  example:
    - COMMAND GETKEYS MSET a 1 b 2
command|getkeysandflags:
  summary: Picks out the keys in a command line, and what it would do to each.
  returns: Each key with its flags.
  example:
    - COMMAND GETKEYSANDFLAGS RENAME a b
command|help:
  summary: Lists the subcommands of COMMAND.
command|info:
  summary: Gives the arity, flags and key positions of commands.
  about: Arity counts the name too, and -3 means at least three words.
  returns: A description of each command, or nil for an unknown one.
  example:
    - COMMAND INFO GET
command|list:
  summary: Lists the names of commands.
  returns: The names.
  example:
    - COMMAND LIST FILTERBY PATTERN incr*
config:
  summary: Reads and changes the server's settings.
config|get:
  summary: Reads the settings that match a pattern.
  returns: Names and values in turn.
  example:
    - CONFIG GET maxmemory-policy
config|help:
  summary: Lists the subcommands of CONFIG.
config|resetstat:
  summary: Sets the counters of INFO back to zero.
  returns: '`OK`.'
  example:
    - CONFIG RESETSTAT
config|rewrite:
  summary: Writes the current settings to the configuration file.
config|set:
  summary: Changes settings while the server runs.
  about: If one of several is refused, none changes.
  returns: '`OK`.'
  example:
    - CONFIG SET maxmemory 100mb maxmemory-policy allkeys-lru
    - CONFIG GET maxmemory
dbsize:
  summary: Counts the keys in the database.
  about: The count is stored, so no key is looked at.
  returns: The count.
  example:
    - MSET a 1 b 2
    - DBSIZE
debug:
  summary: Makes test data, or stalls the server on purpose.
  about: '`POPULATE` adds the keys `key:0`, `key:1` and so on. `SLEEP` holds up every client, as a slow command would. A real server has `DEBUG` turned off by default.'
  returns: '`OK`.'
  example:
    - DEBUG POPULATE 1000
    - DBSIZE
failover:
  summary: Swaps roles with a replica, without losing writes.
flushall:
  summary: Deletes every key in every database.
  about: It does not ask first. `ASYNC` frees the memory in the background.
  returns: '`OK`.'
  example:
    - SET a 1
    - FLUSHALL
    - DBSIZE
flushdb:
  summary: Deletes every key in this database.
  about: It does not ask first. `ASYNC` frees the memory in the background.
  returns: '`OK`.'
  example:
    - SET a 1
    - FLUSHDB
    - DBSIZE
hotkeys:
  summary: Finds the keys that take the most processor time or traffic.
hotkeys|get:
  summary: Shows the busiest keys that were found.
hotkeys|help:
  summary: Lists the subcommands of HOTKEYS.
hotkeys|reset:
  summary: Throws away what was found about busy keys.
hotkeys|start:
  summary: Starts looking for the busiest keys.
hotkeys|stop:
  summary: Stops looking for the busiest keys.
info:
  summary: Reports the server's state and counters.
  about: 'Name a section to see only that: `memory`, `stats` (hits, misses and evictions), `keyspace`, `clients`, `commandstats`, `errorstats` or `server`.'
  returns: Lines of `name:value`.
  example:
    - SET a 1
    - INFO keyspace
lastsave:
  summary: Gives the Unix time of the last snapshot.
latency:
  summary: Looks at the delays that the server has recorded.
latency|doctor:
  summary: Explains recent delays in words.
latency|graph:
  summary: Draws one kind of delay over time.
latency|help:
  summary: Lists the subcommands of LATENCY.
latency|histogram:
  summary: Shows how the running times of commands are spread.
latency|history:
  summary: Lists the recorded delays of one kind.
latency|latest:
  summary: Shows the last and the worst delay of each kind.
latency|reset:
  summary: Forgets recorded delays.
lolwut:
  summary: Draws a piece of computer art, with the server's version.
memory:
  summary: Looks at what uses memory.
memory|doctor:
  summary: Says in words whether anything is wrong with memory use.
  returns: A short report.
  example:
    - MEMORY DOCTOR
memory|help:
  summary: Lists the subcommands of MEMORY.
memory|malloc-stats:
  summary: Shows the memory allocator's own report.
memory|purge:
  summary: Asks the allocator to give unused memory back to the system.
  about: No key is deleted.
  returns: '`OK`.'
  example:
    - MEMORY PURGE
memory|stats:
  summary: Breaks memory use down into data and overhead.
  returns: Names and values.
  example:
    - MEMORY STATS
memory|usage:
  summary: Gives the bytes that a key and its value take.
  about: Redis estimates a large collection from five elements; `SAMPLES 0` looks at all. Here the figure is modelled on what Redis would use.
  returns: The bytes, or nil for a missing key.
  example:
    - HSET user:7 name amy city Oslo
    - MEMORY USAGE user:7
module:
  summary: Manages modules, which add commands and types.
module|help:
  summary: Lists the subcommands of MODULE.
module|list:
  summary: Lists the loaded modules.
module|load:
  summary: Loads a module from a file.
module|loadex:
  summary: Loads a module from a file, with settings.
module|unload:
  summary: Takes a module out of the server.
monitor:
  summary: Shows every command that the server runs, as it happens.
  about: Each command is copied to each monitor, which slows a busy server. `RESET` ends it.
  returns: '`OK`, then a line for each command.'
psync:
  summary: Asks for the writes that a replica has missed; replicas send it.
replconf:
  summary: Passes settings and progress between a replica and its primary.
replicaof:
  summary: Makes this server a replica of another, or a primary again.
restore-asking:
  summary: Restores a key while its slot moves between servers.
role:
  summary: Tells whether this server is a primary, a replica or a sentinel.
save:
  summary: Writes a snapshot to disk while every client waits.
shutdown:
  summary: Stops the server, saving first if it is set to.
slaveof:
  summary: Makes this server a replica; the old name of REPLICAOF.
slowlog:
  summary: Looks at the log of slow commands.
slowlog|get:
  summary: Shows the latest slow commands.
  about: A command is logged when it runs for at least `slowlog-log-slower-than` microseconds. Time spent waiting or on the network does not count.
  returns: 'Newest first: an id, the time, the microseconds taken, the command and its client.'
  example:
    - CONFIG SET slowlog-log-slower-than 0
    - SET a 1
    - SLOWLOG GET 1
slowlog|help:
  summary: Lists the subcommands of SLOWLOG.
slowlog|len:
  summary: Counts the entries in the slow log.
  returns: The count.
  example:
    - SLOWLOG LEN
slowlog|reset:
  summary: Empties the slow log.
  returns: '`OK`.'
  example:
    - SLOWLOG RESET
swapdb:
  summary: Swaps the contents of two databases.
  about: No key is copied, and every client sees the swap at once.
  returns: '`OK`.'
  example:
    - SET a 1
    - SWAPDB 0 1
    - GET a
sync:
  summary: Asks for a full copy of the data; old replicas send it.
time:
  summary: Gives the server's clock.
  returns: The Unix time in seconds, and the microseconds past it.
  example:
    - TIME
trimslots:
  summary: Deletes the keys in ranges of cluster slots.
