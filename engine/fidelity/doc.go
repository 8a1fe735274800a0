// Package fidelity sends the same lines to the engine and to real Redis 8.8.0,
// and compares what comes back.
//
// # Checking and recording
//
// A case file, testdata/GROUP.redis, holds redis-cli lines and no expected
// values. Redis's replies are kept beside it in GROUP.recorded, so a plain
// "go test" needs no Redis. With a server's path in the environment, the tests
// start their own on loopback and compare live; -record also saves its replies.
//
//	go test ./engine/fidelity -run TestCases/list
//	export KVTUTOR_REDIS_SERVER=/path/to/redis-server
//	go test ./engine/fidelity -run TestCases/list -record
//
// Record again after each change to a case file, and commit both files.
//
// # Case files
//
//	# A comment.
//	== a push wakes a blocked client
//	@2 BLPOP jobs 0
//	RPUSH jobs a b
//	LRANGE jobs 0 -1
//
// "== NAME" opens a case. Each case runs twice, in RESP2 and in RESP3, each time
// on a new server. After every line, all that any client has received is
// compared: the reply, Pub/Sub and MONITOR messages, a blocked command's late
// answer, a closed connection.
//
//	@2 LINE        sent by client 2 instead of client 1
//	@2 :close      the client hangs up; its next line opens a new connection
//	:wait 200ms    Redis is given that long, and the engine's clock moves
//	:resp2         run this case in RESP2 only
//
// The engine's clock moves only by :wait, while Redis's runs. Keep deadlines
// well away from the moment at which a case looks.
//
// Big values are written with ranges and repeats:
//
//	SET k {ab*40}                      "ab" 40 times, anywhere in a word
//	HSET h {1..513} f{i} v{i}          the words after a range, once for each i
//	ZUNION 3 {1..3} z{i} {end} WITHSCORES
//	{1..200} XADD s {i}-0 f v          the whole command, once for each i
//
// A long reply is recorded as a digest. Run live to see where it differs.
//
// # Relaxations
//
// Replies must be equal, in kind and to the byte, unless the line opens with
// relaxations, as in "@2 ~unordered SMEMBERS s". None of them relaxes an error.
//
//	~unordered        the reply's elements may come in any order
//	~unordered-pairs  likewise, two at a time, as HGETALL gives them in RESP2
//	~random           only kinds and lengths count
//	~any              only the outermost kind counts
//	~time             numbers and stream IDs may be two seconds apart, unless negative
//	~memory           numbers may be 15% apart
//	~only=a,b         of a text such as INFO's, only the fields a and b count
//
// The others can also be narrowed by "=", to the values that follow some names
// or stand at some positions (from 1) in a list at any depth:
//
//	~unordered=2 SCAN 0 COUNT 1000
//	~time=3 XPENDING s g - + 10
//	~time=idle,inactive XINFO CONSUMERS s g
//
// # Other comparisons
//
// testdata/memory.redis holds MEMORY USAGE to within 15% of Redis's.
//
// TestCompatibility runs the public cases of tair-opensource/resp-compatibility,
// given the path of its cts.json in KVTUTOR_COMPAT_CASES. Each is a subtest, so
// -run 'TestCompatibility/^z' picks some.
//
// Package generate makes up commands by the million and compares those.
package fidelity
