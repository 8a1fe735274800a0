bitcount:
  summary: Counts the bits that are 1 in a string.
  about: A range is in bytes unless you say `BIT`.
  returns: The count.
  example:
    - SETBIT seen 7 1
    - SETBIT seen 42 1
    - BITCOUNT seen
bitfield:
  summary: Reads and changes small integers packed into a string.
  about: '`u8` is an unsigned integer of 8 bits and `i5` a signed one of 5. An offset is in bits; `#2` means the third integer of that width. On overflow a value wraps, unless `OVERFLOW` says to stop at the limit (`SAT`) or do nothing (`FAIL`).'
  returns: 'One result for each operation: the value for `GET`, the old one for `SET`, the new one for `INCRBY`.'
  example:
    - BITFIELD hp SET u8 0 250
    - BITFIELD hp OVERFLOW SAT INCRBY u8 0 10
bitfield_ro:
  summary: Reads small integers packed into a string.
  returns: One value for each `GET`.
  example:
    - SET letter A
    - BITFIELD_RO letter GET u8 0
bitop:
  summary: Combines strings bit by bit, and stores the result.
  about: Shorter strings count as padded with zeros. `DIFF` keeps the bits that only the first has, `DIFF1` those that only the others have, `ANDOR` those of the first that another has too, and `ONE` those that exactly one has.
  returns: The length of the result in bytes.
  example:
    - SETBIT mon 7 1
    - SETBIT mon 9 1
    - SETBIT tue 7 1
    - BITOP AND both mon tue
    - BITCOUNT both
bitpos:
  summary: Finds the first bit that is 1, or 0, in a string.
  about: A range is in bytes unless you say `BIT`.
  returns: The bit's position from the start of the string, or -1.
  example:
    - SETBIT seen 42 1
    - BITPOS seen 1
getbit:
  summary: Reads one bit of a string.
  returns: '1 or 0. Past the end every bit is 0.'
  example:
    - SETBIT seen 7 1
    - GETBIT seen 7
    - GETBIT seen 8
setbit:
  summary: Sets one bit of a string.
  about: 'The string grows to reach the bit, so memory follows the highest offset, not the number of bits set: a million offsets take 125,000 bytes.'
  returns: The bit's old value.
  example:
    - SETBIT seen 42 1
    - SETBIT seen 42 1
    - STRLEN seen
