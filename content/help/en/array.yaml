arcount:
  summary: Counts the positions of an array that hold a value.
ardel:
  summary: Empties positions of an array.
ardelrange:
  summary: Empties ranges of an array.
arget:
  summary: Reads one position of an array.
argetrange:
  summary: Reads a range of an array, empty positions included.
argrep:
  summary: Searches a range of an array for matching text.
arinfo:
  summary: Describes how an array is stored.
arinsert:
  summary: Writes values at an array's cursor, and moves it on.
arlastitems:
  summary: Reads the values that went into an array last.
arlen:
  summary: Gives an array's highest used position plus one.
armget:
  summary: Reads several positions of an array.
armset:
  summary: Writes values to several positions of an array.
arnext:
  summary: Tells where the next ARINSERT will write.
arop:
  summary: Sums, counts or otherwise combines a range of an array.
arring:
  summary: Writes values to an array that wraps round at a fixed size.
arscan:
  summary: Lists the used positions in a range of an array, with their values.
arseek:
  summary: Moves an array's cursor.
arset:
  summary: Writes values to an array, from a position on.
