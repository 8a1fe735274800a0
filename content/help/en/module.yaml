vadd:
  summary: Adds an element and its vector to a vector set.
vcard:
  summary: Counts the elements of a vector set.
vdim:
  summary: Tells how many dimensions a vector set has.
vemb:
  summary: Reads an element's vector.
vgetattr:
  summary: Reads the JSON attached to an element of a vector set.
vinfo:
  summary: Describes a vector set.
vismember:
  summary: Tells whether a vector set has an element.
vlinks:
  summary: Lists an element's neighbours in the search graph.
vrandmember:
  summary: Picks elements of a vector set at random.
vrange:
  summary: Lists the elements of a vector set in an alphabetical range.
vrem:
  summary: Removes an element from a vector set.
vsetattr:
  summary: Attaches JSON to an element of a vector set.
vsim:
  summary: Finds the elements whose vectors are most like a given one.
