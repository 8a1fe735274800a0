command: Run an experiment at production size, and chart it
pareto: Send skewed traffic through a cache, and see what its size and policy buy
scan: Find one key among many with KEYS, SCAN, its name or an index
bigkeys: Profile a shop's keyspace, and find where the memory went

about_chart: the chart to draw
about_pareto_cache-percent: maxmemory, in percent of what all the items would need
about_pareto_policy: the maxmemory-policy
about_pareto_skew: the percent of the requests that go to the top 20% of the items; 20 is uniform
about_pareto_ttl: how long an item stays cached
about_pareto_lock: in a stampede, whether clients take a lock before they rebuild the hot item
about_pareto_items: the items in the database
about_pareto_requests: the requests to send
about_scan_count: SCAN's COUNT
about_scan_keys: the keys in the database
about_scan_delay: the modelled time of one round trip
about_bigkeys_keys: the keys that the shop has made in a year
about_bigkeys_ttl: how long a visitor's history is kept

unknown: "There is no lab {{.name}}. The labs are {{.labs}}."
none_open: "Name a lab, as in :lab pareto. The labs are {{.labs}}."
stay: This step is about the lab that is open. Any lab opens in the sandbox.
unknown_setting: "This lab has no setting {{.name}}. It has {{.settings}}."
fixed: "This step fixes {{.name}}. You can change {{.settings}}."
bad_choice: "{{.name}} cannot be {{.value}}. It is one of {{.choices}}."
bad_number: "{{.name}} cannot be {{.value}}. It goes from {{.least}} to {{.most}}."
scaled: "Scaled down to fit {{.size}} of memory: {{.name}} is {{.count}}."
stopped: Stopped. The lab is as it was.

storing: Storing keys
sending: "Sending requests ({{.policy}}, {{.size}})"
comparing: Counting requests
scanning: "Scanning with COUNT {{.count}}"
biggest_so_far: "Biggest so far: a {{.type}} of {{.length}}"

figure: "{{.name}} {{.value}}"
row: "{{.name}}: {{.values}}"
list: "{{.first}}, {{.next}}"
point: "{{.y}} at {{.x}}"
no_ttl: none

figure_hit_rate: hit rate
figure_top20_share: requests for the top 20%
figure_evictions: evictions
figure_cached_items: cached items
figure_refused_writes: refused writes
figure_database_load: queries a second
figure_mean_latency: mean latency
figure_sweep_hit_rate: hit rate in the sweep
figure_stampede_queries: slow queries at once
figure_round_trips: round trips
figure_empty_pages: empty pages
figure_steps: steps
figure_total_time: total time
figure_longest_stall: longest stall
figure_duplicates: duplicates
figure_keys: keys
figure_memory: memory
figure_no_ttl_share: keys with no TTL
figure_biggest_share: memory in the biggest key

chart_pareto_size: Hit rate by cache size
chart_pareto_popularity: Popularity
chart_pareto_time: Hit rate over time
chart_pareto_policies: Hit rate by policy
chart_pareto_load: Load left on the database
chart_pareto_latency: Mean latency, modelled
chart_pareto_skew: Hit rate by skew
chart_pareto_sweep: A one-off sweep
chart_pareto_stampede: A hot key expires
chart_scan_ways: Ways to find one key
chart_scan_tradeoff: What COUNT trades
chart_scan_trips: Round trips, log scale
chart_scan_empty: Empty pages, log scale
chart_scan_time: Modelled time, log scale
chart_scan_stall: Longest stall, log scale
chart_scan_duplicates: A table that shrinks
chart_bigkeys_running: The running report
chart_bigkeys_types: Biggest by items
chart_bigkeys_bytes: Biggest by bytes
chart_bigkeys_prefixes: Memory by prefix
chart_bigkeys_ttl: Keys with no TTL

best: best possible
cache_size: cache size
cache_of: "cache of {{.size}}"
no_cache: no cache
top_items: most popular items
share_of_requests: share of the requests
this_traffic: this traffic
uniform: uniform
top_fifth: top 20%
simulated_time: simulated time
modelled_time: modelled time
sweep_starts: sweep
hot_key_expires: expires
lock_off: no lock
lock_on: with a lock
way: way
direct: EXISTS, by name
indexed: SMEMBERS, an index
during_scan: during the scan
steady: nothing changes
shrinking: the table shrinks
returned: returned
missed: missed
scanned: scanned
type: type
so_far: biggest so far
so_far_all: biggest
length: length
mean_length: mean length
share: share
key: key
prefix: prefix

found_size: "A cache of {{.size}} of the data answers {{.rate}} of the requests. One that knew each item's popularity would answer {{.best}}."
found_popularity: "Of {{.items}} items, the top 20% got {{.top}} of the requests, and the top 1% got {{.first}}."
found_time: "The cache starts empty, and gets {{.rate}} requests a second. In the second half it answers {{.warm}} of them."
found_policies: "Each policy gets the same requests, and a cache of {{.size}} of the data."
found_load: "Every miss is a query. Of {{.rate}} requests a second, {{.load}} reach the database."
found_latency: "A round trip to Redis is modelled as {{.trip}} and a query as {{.query}}, so the misses set the mean."
found_skew: "With uniform traffic, at the left, a cache of {{.size}} answers {{.rate}}. The rest is owed to skew."
found_sweep: "A batch job reads old items, once each. Meanwhile users get {{.lru}} hits under LRU, and {{.lfu}} under LFU."
found_stampede_off: "The hot item takes {{.time}} to rebuild, and each client that misses it starts the same query. Most at once: {{.count}}."
found_stampede_on: "The hot item takes {{.time}} to rebuild. A client that loses SET NX waits for the winner. Most queries at once: {{.count}}."
found_total: "{{.keys}} keys. Times are modelled: {{.delay}} a round trip and {{.step}} ns a step."
found_trips: "SCAN visits all {{.keys}} keys whatever it looks for, about COUNT of them in each call."
found_empty: "MATCH filters a page after it is read, so a search for one key in {{.keys}} finds little but empty pages."
found_stall: "Every other client waits while one command runs. The time is modelled, at {{.step}} ns a step."
found_tradeoff: "A bigger COUNT saves round trips of {{.delay}} each, and keeps every other client waiting longer."
found_duplicates: "Another client keeps adding and deleting {{.burst}} keys. Each shrink merges buckets that were visited with some that were not."
found_running: As redis-cli --bigkeys does, this visits every key, and names one whenever it is the longest of its type so far.
found_types: A length counts items or fields, whatever their size.
found_bytes: "The biggest key holds {{.share}} of the keys' modelled memory."
found_prefixes: "{{.prefix}} holds {{.share}} of the keys' modelled memory, and its biggest key is {{.size}}."
found_ttl: "{{.size}} is in keys that will never expire."

tab: Lab
settings: "Settings · {{.name}}"
do_change: change
do_setting: setting
