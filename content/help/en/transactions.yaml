discard:
  summary: Drops the commands queued since MULTI.
  about: It also forgets the watched keys.
  returns: '`OK`.'
  example:
    - MULTI
    - SET a 1
    - DISCARD
    - GET a
exec:
  summary: Runs the commands queued since MULTI, with no other client in between.
  about: 'There is no rollback: if one command fails as it runs, the others still take effect. A command that was refused while queueing cancels them all.'
  returns: Each command's reply, or nil if a watched key changed.
  example:
    - MULTI
    - DECRBY amy 5
    - INCRBY bo 5
    - EXEC
multi:
  summary: 'Starts a transaction: commands are queued until EXEC.'
  about: No reply can be seen before `EXEC`. To decide from a value, use `WATCH` or a script.
  returns: '`OK`.'
  example:
    - MULTI
    - INCR calls
    - EXPIRE calls 60
    - EXEC
unwatch:
  summary: Forgets the watched keys.
  about: '`EXEC` and `DISCARD` do this too.'
  returns: '`OK`.'
  example:
    - WATCH stock
    - UNWATCH
watch:
  summary: Makes the next EXEC do nothing if one of these keys changes first.
  about: Nothing is locked. Watch, read, decide, then `MULTI` and `EXEC`; if that gives nil, start again.
  returns: '`OK`.'
  example:
    - WATCH stock
    - SET stock 9
    - MULTI
    - DECR stock
    - EXEC
