package table

import (
	"slices"
	"strings"
)

// guesses are words that people try for a command whose spelling is not close.
var guesses = map[string]string{
	"delete": "del", "remove": "del", "rm": "del", "put": "set", "exit": "quit", "length": "strlen",
	"increment": "incr", "decrement": "decr", "flush": "flushdb", "use": "select", "begin": "multi", "commit": "exec",
	"push": "rpush", "pop": "lpop", "hdelete": "hdel", "sremove": "srem", "zremove": "zrem", "lremove": "lrem",
	"slen": "scard", "zlen": "zcard", "hcard": "hlen", "lcard": "llen", "lget": "lindex", "ladd": "rpush",
	"hadd": "hset", "hrem": "hdel", "sdel": "srem", "zdel": "zrem", "ldel": "lrem", "zset": "zadd", "zget": "zscore",
	"sget": "smembers",
}

// Nearest finds the real command that a misspelt word most likely meant, or nil if none is close.
func Nearest(word string) *Command {
	if name, ok := guesses[strings.ToLower(word)]; ok {
		return Lookup(name)
	}
	return nearest(word, topLevel())
}

// NearestSub is Nearest among a container's subcommands.
func (c *Command) NearestSub(word string) *Command { return nearest(word, c.Subs) }

// nearest breaks a tie by the letters in common and then by the table's order,
// which has the everyday groups first.
func nearest(word string, candidates []*Command) *Command {
	word = strings.ToLower(word)
	allowed := min(len(word)/3, 2)
	var best *Command
	var bestRank []int
	for _, c := range candidates {
		name := c.Word()
		if max(len(name)-len(word), len(word)-len(name)) > allowed {
			continue
		}
		rank := []int{Edits(word, name), strangeLetters(word, name) + strangeLetters(name, word)}
		if rank[0] <= allowed && (best == nil || slices.Compare(rank, bestRank) < 0) {
			best, bestRank = c, rank
		}
	}
	return best
}

// strangeLetters counts the letters of a that b lacks.
func strangeLetters(a, b string) int {
	n := 0
	for _, r := range a {
		if !strings.ContainsRune(b, r) {
			n++
		}
	}
	return n
}

// Edits counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func Edits(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
