eval:
  summary: Runs a Lua script, with no other client in between.
  about: The number says how many of the words after it are keys; they arrive in `KEYS` and the rest in `ARGV`. `redis.call` runs a command. Everyone waits while a script runs, and its writes stay if it fails halfway.
  returns: What the script returns. A number loses its fraction, `false` becomes nil, and a table ends at its first `nil`.
  example:
    - SET coins 21
    - EVAL "return redis.call('GET', KEYS[1]) * ARGV[1]" 1 coins 2
eval_ro:
  summary: Runs a Lua script that may only read.
  returns: What the script returns.
  example:
    - SET name amy
    - EVAL_RO "return redis.call('GET', KEYS[1])" 1 name
evalsha:
  summary: Runs a script that the server already has, by its SHA-1.
  about: The cache does not outlive a restart. On `NOSCRIPT`, a client sends the script again.
  returns: What the script returns.
  example:
    - SCRIPT LOAD "return 1"
    - EVALSHA e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0
evalsha_ro:
  summary: Runs a cached script that may only read, by its SHA-1.
  returns: What the script returns.
  example:
    - SCRIPT LOAD "return 1"
    - EVALSHA_RO e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0
fcall:
  summary: Runs a function from a loaded library.
  about: 'The function is given two tables: the keys, and the other arguments.'
  returns: What the function returns.
  example:
    - FUNCTION LOAD "#!lua name=shop\nredis.register_function('sell', function(keys) return redis.call('DECR', keys[1]) end)"
    - SET stock 3
    - FCALL sell 1 stock
fcall_ro:
  summary: Runs a function that was registered with the flag no-writes.
  returns: What the function returns.
  example:
    - FUNCTION LOAD "#!lua name=demo\nredis.register_function{function_name='hi', callback=function() return 'hello' end, flags={'no-writes'}}"
    - FCALL_RO hi 0
function:
  summary: Manages libraries of Lua functions.
function|delete:
  summary: Removes a library and its functions.
  returns: '`OK`.'
  example:
    - FUNCTION LOAD "#!lua name=demo\nredis.register_function('one', function() return 1 end)"
    - FUNCTION DELETE demo
function|dump:
  summary: Packs all libraries into bytes that FUNCTION RESTORE can read.
function|flush:
  summary: Removes every library.
  returns: '`OK`.'
  example:
    - FUNCTION FLUSH
function|help:
  summary: Lists the subcommands of FUNCTION.
function|kill:
  summary: Stops a running function that has not written yet.
  about: Here a function ends by itself at the step limit, or by Ctrl+C, so there is never one to stop.
  returns: '`OK`, or an error if no function is running.'
function|list:
  summary: Describes the libraries and their functions.
  returns: Names and values for each library.
  example:
    - FUNCTION LOAD "#!lua name=demo\nredis.register_function('one', function() return 1 end)"
    - FUNCTION LIST
function|load:
  summary: Loads a library of named Lua functions.
  about: The first line is `#!lua name=NAME`, and the code calls `redis.register_function`. Unlike a cached script, a library is saved and replicated with the data.
  returns: The library's name.
  example:
    - FUNCTION LOAD "#!lua name=demo\nredis.register_function('one', function() return 1 end)"
    - FCALL one 0
function|restore:
  summary: Loads libraries from the bytes that FUNCTION DUMP gave.
function|stats:
  summary: Shows the running function, and counts the libraries and functions.
  returns: Names and values.
  example:
    - FUNCTION STATS
script:
  summary: Manages the cache of Lua scripts.
script|debug:
  summary: Turns the Lua debugger on or off for the next script.
script|exists:
  summary: Tells which scripts are in the cache.
  returns: '1 or 0 for each SHA-1.'
  example:
    - SCRIPT LOAD "return 1"
    - SCRIPT EXISTS e0e1f9fabfc9d4800c877a703b823ac0578ff8db
script|flush:
  summary: Empties the script cache.
  returns: '`OK`.'
  example:
    - SCRIPT FLUSH
script|help:
  summary: Lists the subcommands of SCRIPT.
script|kill:
  summary: Stops a running script that has not written yet.
  about: Here a script ends by itself at the step limit, or by Ctrl+C, so there is never one to stop.
  returns: '`OK`, or an error if no script is running.'
script|load:
  summary: Puts a script in the cache without running it.
  returns: Its SHA-1, for `EVALSHA`.
  example:
    - SCRIPT LOAD "return 1"
