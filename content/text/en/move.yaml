# One sentence for each move of a trace, named STRUCTURE_OPERATION. The package
# of each structure says what at, to and count mean there.
none: "There is nothing to replay. Run a command that touches a key."
lost:
  one: "The command made {{.count}} more move, which was counted but not recorded."
  other: "The command made {{.count}} more moves, which were counted but not recorded."

table_visit:
  one: "Go straight to bucket {{.at}}, which holds {{.count}} entry."
  other: "Go straight to bucket {{.at}}, which holds a chain of {{.count}}."
table_visit_new:
  one: "Go to bucket {{.at}} of the new table, which holds {{.count}} entry."
  other: "Go to bucket {{.at}} of the new table, which holds a chain of {{.count}}."
table_visit_empty: "Go straight to bucket {{.at}}, which is empty."
table_probe: "{{.text}} is not the one, so follow the chain."
table_found: "{{.text}} hashes to bucket {{.at}}, and is number {{.nth}} in its chain."
table_found_first: "{{.text}} hashes to bucket {{.at}}, and is the first entry there."
table_missed: "{{.text}} hashes to bucket {{.at}}, and is not there."
table_missed_empty: "The table is empty, so {{.text}} is not in it."
table_insert: "{{.text}} hashes to bucket {{.at}}, and goes to the front of its chain."
table_remove: "{{.text}} is unlinked from the chain of bucket {{.at}}."
table_migrate: "On the way, {{.text}} moves from old bucket {{.at}} to new bucket {{.to}}."
table_resize: "The {{.at}} buckets are full, so a new table of {{.to}} is started."
table_resize_down: "The {{.at}} buckets are mostly empty, so a new table of {{.to}} is started."
table_pass:
  one: "The command goes through {{.count}} bucket."
  other: "The command goes through all {{.count}} buckets, the empty ones too."
table_collect:
  one: "The cursor reaches bucket {{.at}} and takes its {{.count}} entry."
  other: "The cursor reaches bucket {{.at}} and takes its {{.count}} entries."
table_collect_empty: "The cursor reaches bucket {{.at}}, which is empty."

listpack_pass:
  one: "The walk passes {{.count}} entry."
  other: "The walk passes {{.count}} entries, one by one."
listpack_pass_back:
  one: "The walk goes back over {{.count}} entry."
  other: "The walk goes back over {{.count}} entries, one by one."
listpack_found: "Entry {{.at}} is {{.text}}."
listpack_missed: "The search ends with no match."
listpack_collect:
  one: "Entry {{.at}} is read."
  other: "{{.count}} entries are read in turn, from {{.at}} to {{.to}}."
listpack_insert:
  one: "{{.text}} is written as entry {{.at}}."
  other: "{{.count}} entries are written from {{.at}} on, starting with {{.text}}."
listpack_update: "Entry {{.at}} is overwritten with {{.text}}."
listpack_remove:
  one: "Entry {{.at}}, {{.text}}, is taken out."
  other: "{{.count}} entries are taken out from {{.at}} on, starting with {{.text}}."
listpack_shift: "The {{.count}} bytes behind it move up to make room."
listpack_shift_back: "The {{.count}} bytes behind it move down to close the gap."

quicklist_pass:
  one: "From the head, the walk skips {{.count}} whole node by its count."
  other: "From the head, the walk skips {{.count}} whole nodes by their counts."
quicklist_pass_back:
  one: "The tail is nearer, so the walk skips {{.count}} whole node from there."
  other: "The tail is nearer, so the walk skips {{.count}} whole nodes from there."
quicklist_visit:
  one: "Enter node {{.at}}, whose {{.count}} entry has index {{.to}}."
  other: "Enter node {{.at}}, whose {{.count}} entries start at index {{.to}}."
quicklist_insert: "There is no room, so a new node {{.at}} is linked in."
quicklist_remove: "Node {{.at}} is unlinked and freed whole."
quicklist_resize: "Node {{.at}} is split in two at entry {{.count}}."
quicklist_migrate: "Node {{.at}} fits into node {{.to}}, so they merge."

intset_probe:
  one: "The last candidate is {{.id}}, which is not it."
  other: "The middle of {{.count}} candidates is {{.id}}. That rules out half."
intset_found: "{{.id}} is at index {{.at}}."
intset_missed: "{{.id}} is not there. It would go at index {{.at}}."
intset_collect:
  one: "The first member is read."
  other: "{{.count}} members are read in order, from index {{.at}} to {{.to}}."
intset_insert: "{{.id}} is written at index {{.at}}, which keeps the order."
intset_remove: "{{.id}} is taken out of index {{.at}}."
intset_shift: "The {{.count}} bytes from index {{.at}} on move up to make room."
intset_shift_back: "The {{.count}} bytes from index {{.at}} on move down to close the gap."
intset_resize: "The new member needs {{.to}} bytes, so every member is widened from {{.at}} to {{.to}}."

skiplist_visit:
  one: "On level {{.level}}, follow the link to {{.text}}, {{.count}} place on."
  other: "On level {{.level}}, follow the link to {{.text}}, {{.count}} places on."
skiplist_probe: "On level {{.level}}, the next is {{.text}}, which is too far."
skiplist_descend: "Drop to level {{.level}}, where the links are shorter."
skiplist_found: "{{.text}} is at rank {{.at}}."
skiplist_missed: "The search ends with no match."
skiplist_insert: "{{.text}} is linked in at rank {{.at}}, up to level {{.level}}."
skiplist_update: "{{.text}} gets its new score and stays at rank {{.at}}."
skiplist_remove:
  one: "{{.text}} is unlinked from rank {{.at}}."
  other: "{{.count}} members are unlinked from rank {{.at}} on, starting with {{.text}}."
skiplist_collect:
  one: "{{.text}} is read."
  other: "{{.count}} members are read along level 1, from rank {{.at}} to {{.to}}."

string_resize: "The string outgrows its room, and is copied to where {{.to}} bytes fit."
string_collect:
  one: "The bits of byte {{.at}} are counted."
  other: "The bits of {{.count}} bytes are counted, from byte {{.at}} to {{.to}}."
string_pass:
  one: "Byte {{.at}} is searched."
  other: "{{.count}} bytes are searched, from byte {{.at}} to {{.to}}."

index_descend: "At byte {{.at}} of the ID, the radix tree forks {{.count}} ways. Take branch {{.nth}}."
node_visit:
  one: "Enter node {{.at}}, which holds {{.count}} entry."
  other: "Enter node {{.at}}, which holds {{.count}} entries."
node_insert: "A new node {{.at}} is started for {{.id}}."
node_remove: "Node {{.at}} is freed whole."
entry_pass:
  one: "The walk passes {{.count}} entry of node {{.at}}."
  other: "The walk passes {{.count}} entries of node {{.at}}, one by one."
entry_collect:
  one: "Entry {{.id}} is read."
  other: "{{.count}} entries are read in turn, starting with {{.id}}."
entry_found: "Entry {{.id}} is in node {{.at}}."
entry_missed: "There is no entry {{.id}}."
entry_insert: "Entry {{.id}} is added at the end of node {{.at}}."
entry_remove:
  one: "Entry {{.id}} is flagged as deleted. Its bytes stay."
  other: "{{.count}} entries from {{.id}} on are flagged as deleted. Their bytes stay."
pending_found: "{{.id}} is on the pending list."
pending_missed: "{{.id}} is not on the pending list."
pending_insert: "{{.id}} goes on the pending list until it is acknowledged."
pending_update: "The pending list records a new delivery of {{.id}}."
pending_remove: "{{.id}} leaves the pending list."

sketch_pass:
  one: "The walk passes {{.count}} run of equal registers to reach register {{.at}}."
  other: "The walk passes {{.count}} runs of equal registers to reach register {{.at}}."
sketch_probe: "{{.text}} has rank {{.count}}. Register {{.at}} already holds {{.held}}, so nothing changes."
sketch_update: "{{.text}} has rank {{.count}}, and raises register {{.at}} from {{.held}} to {{.count}}."
sketch_shift: "A run is split, which moves the {{.count}} bytes behind it."
sketch_resize: "The sketch turns dense, and grows from {{.at}} bytes to {{.to}}."
sketch_collect: "All {{.count}} registers are read to make the estimate."
sketch_found: "Nothing has changed, so the count {{.to}} comes from the header."
