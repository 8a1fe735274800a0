# What the letters of a complexity stand for. NAME says an amount; NAME_means explains the letter.
elements:
  one: "{{.count}} element"
  other: "{{.count}} elements"
elements_means: "the elements in the list"
fields:
  one: "{{.count}} field"
  other: "{{.count}} fields"
fields_means: "the fields in the hash"
members:
  one: "{{.count}} member"
  other: "{{.count}} members"
members_means: "the members in the key"
entries:
  one: "{{.count}} entry"
  other: "{{.count}} entries"
entries_means: "the entries in the stream"
bytes:
  one: "{{.count}} byte"
  other: "{{.count}} bytes"
bytes_means: "the bytes in the string"
items:
  one: "{{.count}} element"
  other: "{{.count}} elements"
items_means: "the elements in the key"
first:
  one: "{{.count}} member in the first key"
  other: "{{.count}} members in the first key"
first_means: "the members in the first input key"
first_bytes:
  one: "{{.count}} byte in the first string"
  other: "{{.count}} bytes in the first string"
first_bytes_means: "the bytes in the first string"
second_bytes:
  one: "{{.count}} byte in the second string"
  other: "{{.count}} bytes in the second string"
second_bytes_means: "the bytes in the second string"
largest:
  one: "{{.count}} element in the largest key"
  other: "{{.count}} elements in the largest key"
largest_means: "the elements in the largest key"
longest_bytes:
  one: "{{.count}} byte in the longest string"
  other: "{{.count}} bytes in the longest string"
longest_bytes_means: "the bytes in the longest input string"
smallest:
  one: "{{.count}} member in the smallest key"
  other: "{{.count}} members in the smallest key"
smallest_means: "the members in the smallest input key"
total:
  one: "{{.count}} member in all"
  other: "{{.count}} members in all"
total_means: "the members of all the input keys together"
freed:
  one: "{{.count}} element freed"
  other: "{{.count}} elements freed"
freed_means: "the elements that the keys hold, a string counting as one"
trimmed:
  one: "{{.count}} element trimmed"
  other: "{{.count}} elements trimmed"
trimmed_means: "the elements trimmed away"
keys:
  one: "{{.count}} key"
  other: "{{.count}} keys"
keys_means: "the keys named"
keys_read:
  one: "{{.count}} input key"
  other: "{{.count}} input keys"
keys_read_means: "the input keys"
database:
  one: "{{.count}} key in the database"
  other: "{{.count}} keys in the database"
database_means: "the keys in the database"
given_elements:
  one: "{{.count}} element given"
  other: "{{.count}} elements given"
given_elements_means: "the elements given"
given_fields:
  one: "{{.count}} field given"
  other: "{{.count}} fields given"
given_fields_means: "the fields given"
given_members:
  one: "{{.count}} member given"
  other: "{{.count}} members given"
given_members_means: "the members given"
given_ids:
  one: "{{.count}} ID given"
  other: "{{.count}} IDs given"
given_ids_means: "the IDs given"
given_names:
  one: "{{.count}} name given"
  other: "{{.count}} names given"
given_names_means: "the names given"
operations:
  one: "{{.count}} operation"
  other: "{{.count}} operations"
operations_means: "the operations given"
words:
  one: "{{.count}} word"
  other: "{{.count}} words"
words_means: "the words in the line"
payload_bytes:
  one: "{{.count}} byte of payload"
  other: "{{.count}} bytes of payload"
payload_bytes_means: "the bytes in the payload"
code_bytes:
  one: "{{.count}} byte of code"
  other: "{{.count}} bytes of code"
code_bytes_means: "the bytes of code"
distance:
  one: "{{.count}} element from the nearer end"
  other: "{{.count}} elements from the nearer end"
distance_means: "the distance of the index from the nearer end of the list"
count:
  one: "{{.count}} element asked for"
  other: "{{.count}} elements asked for"
count_means: "the COUNT option, 10 unless given"
claims:
  one: "{{.count}} entry asked for"
  other: "{{.count}} entries asked for"
claims_means: "the COUNT option, 100 unless given"
samples:
  one: "{{.count}} element sampled"
  other: "{{.count}} elements sampled"
samples_means: "the elements sampled, 5 unless given"
returned:
  one: "{{.count}} element returned"
  other: "{{.count}} elements returned"
returned_means: "the elements returned"
popped:
  one: "{{.count}} element popped"
  other: "{{.count}} elements popped"
popped_means: "the elements popped"
delivered:
  one: "{{.count}} entry returned"
  other: "{{.count}} entries returned"
delivered_means: "the entries returned"
stored:
  one: "{{.count}} member stored"
  other: "{{.count}} members stored"
stored_means: "the members stored"
removed:
  one: "{{.count}} member removed"
  other: "{{.count}} members removed"
removed_means: "the members removed"
receivers:
  one: "{{.count}} receiver"
  other: "{{.count}} receivers"
receivers_means: "the subscribers that get the message"
returned_bytes:
  one: "{{.count}} byte returned"
  other: "{{.count}} bytes returned"
returned_bytes_means: "the bytes returned"
all_keys:
  one: "{{.count}} key in all databases"
  other: "{{.count}} keys in all databases"
all_keys_means: "the keys in all databases"
channels:
  one: "{{.count}} channel"
  other: "{{.count}} channels"
channels_means: "the channels that have subscribers"
clients:
  one: "{{.count}} client"
  other: "{{.count}} clients"
clients_means: "the connected clients"
commands:
  one: "{{.count}} command"
  other: "{{.count}} commands"
commands_means: "the commands described"
known_commands:
  one: "{{.count}} command"
  other: "{{.count}} commands"
known_commands_means: "the commands and subcommands that the server has"
libraries:
  one: "{{.count}} library"
  other: "{{.count}} libraries"
libraries_means: "the function libraries loaded"
logged:
  one: "{{.count}} entry logged"
  other: "{{.count}} entries logged"
logged_means: "the entries in the slow log"
nearby:
  one: "{{.count}} member visited"
  other: "{{.count}} members visited"
nearby_means: "the members visited in searching the grid cells that cover the area"
patterns:
  one: "{{.count}} pattern"
  other: "{{.count}} patterns"
patterns_means: "the patterns that any client subscribes to"
pending:
  one: "{{.count}} pending entry"
  other: "{{.count}} pending entries"
pending_means: "the pending entries dropped"
populated:
  one: "{{.count}} key made"
  other: "{{.count}} keys made"
populated_means: "the keys that POPULATE makes"
queued:
  one: "{{.count}} command queued"
  other: "{{.count}} commands queued"
queued_means: "the commands in the queue"
scripts:
  one: "{{.count}} script"
  other: "{{.count}} scripts"
scripts_means: "the scripts loaded"
settings:
  one: "{{.count}} setting"
  other: "{{.count}} settings"
settings_means: "the server's settings"
subscriptions:
  one: "{{.count}} subscription ended"
  other: "{{.count}} subscriptions ended"
subscriptions_means: "the subscriptions ended"
watched:
  one: "{{.count}} key watched"
  other: "{{.count}} keys watched"
watched_means: "the keys being watched"
work:
  one: "{{.count}} step inside"
  other: "{{.count}} steps inside"
work_means: "the steps of everything that runs inside"

in_listpack: "{{.formula}} while the key is small enough to be a listpack, which is read from one end."
in_intset: "{{.formula}} while the set is an intset, a sorted array of integers."

note_amortized: "That is the average: now and then the string moves to a larger allocation."
note_async: "With ASYNC the keys vanish at once and a background thread frees them."
note_background: "A large value is freed by a background thread, so its size does not count."
note_copies: "Copying a string also takes time in proportion to its bytes."
note_filters: "IDLE may pass over many entries that it does not return, and the summary visits every consumer."
note_full: "FULL also pays for every entry, group and consumer that it lists."
note_hashes: "Comparing a value or its digest reads the whole string."
note_pads: "Writing past the end first fills the gap with zero bytes, however wide it is."
note_pages: "That is one call. A whole iteration visits everything, a page at a time."
note_registers: "Merging reads up to 16,384 registers for each key, so the constant is large."
note_replaces: "Overwriting a collection also frees each of its elements."
note_sorts: "Rebuilding a large sorted set costs a further log N for each of its N members."
note_trims: "Trimming also pays for the entries that it removes."
