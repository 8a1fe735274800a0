// Package core runs commands against the databases. It holds what commands
// share: dispatch, expiry, eviction, blocking, transactions, Pub/Sub and
// statistics. The commands themselves are in engine/commands.
//
// An Engine is deterministic: the same options, commands and clock advances give
// the same replies, cursors and step counts. It starts no goroutine, and is not
// safe for concurrent use, except that Clone and Look only read.
package core

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"kvtutor/engine/config"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Databases is how many databases there are.
const Databases = 16

// RedisVersion is the version of Redis whose behaviour the engine has.
const RedisVersion = "8.8.0"

// Options are what is fixed when an engine is made. The zero value is usable.
type Options struct {
	// Seed decides the hashing and every random choice.
	Seed uint64
	// Start is where the clock starts; by default, at the beginning of 2027.
	Start time.Time
	// Ceiling bounds real memory, in bytes; by default DefaultCeiling.
	Ceiling int64
	// StepLimit bounds the work of one command; by default DefaultStepLimit.
	StepLimit int64
	// Wall makes SLOWLOG and INFO measure time instead of modelling it from
	// steps, and DEBUG SLEEP really sleep. Such an engine is not deterministic.
	Wall bool
	// Password, if set, is what clients must give to AUTH.
	Password string
}

// Scripts is the engine's store of scripts and functions.
type Scripts interface {
	// Clone returns an independent copy. It must only read.
	Clone() Scripts
}

// Engine is one Redis server without a network.
type Engine struct {
	Config  config.Config
	Stats   Stats
	Slowlog Slowlog
	// Scripts is nil until the scripting commands set it.
	Scripts Scripts

	options  Options
	handlers Dispatch
	dbs      []*keyspace.DB // up to the highest one used
	now      time.Time
	millis   int64
	source   rand.PCG
	pool     []candidate
	evictAt  int // the database that random eviction tries next

	clients  map[int64]*Client
	lastID   int64
	monitors []int64
	parked   []int64
	waiters  registry[dbKey]
	watchers registry[dbKey]
	ready    []dbKey
	channels [subscriptionKinds]registry[string]
	pause    pause
	held     int64 // real bytes in MULTI queues and the like

	looks *sync.Mutex
	work
}

// work is the state of the command that is running. No clone shares it.
type work struct {
	ctx      context.Context
	random   *rand.Rand
	steps    meter.Steps
	counter  *meter.Meter // counts into steps, without a trace
	env      value.Env
	result   *Result // nil unless the command is being recorded
	frames   [maxDepth]Call
	depth    int
	reserved int64
	loan     loan
	stall    time.Duration
	looking  bool
	batching bool
	lap      time.Duration // the stopwatch at the end of the last command
	resumed  *Wait         // the wait that the command has come back from
	loader   Client
	scratch  listpack.Listpack // for LoadList
}

// EXEC can run a script, which can run a command.
const maxDepth = 3

// New returns an empty engine that runs these commands.
func New(options Options, handlers Dispatch) *Engine {
	if options.Start.IsZero() {
		options.Start = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	options.Ceiling, options.StepLimit = cmp.Or(options.Ceiling, DefaultCeiling), cmp.Or(options.StepLimit, DefaultStepLimit)
	e := &Engine{Config: config.Default(), options: options, handlers: handlers, clients: map[int64]*Client{}, looks: new(sync.Mutex)}
	e.Config.Password = options.Password
	e.source.Seed(options.Seed, options.Seed^0x9E3779B97F4A7C15)
	e.setClock(options.Start.Round(0))
	e.wire()
	return e
}

// wire points the working state at this engine's own fields.
func (e *Engine) wire() {
	e.work = work{ctx: context.Background(), random: rand.New(&e.source)}
	e.counter = meter.New(&e.steps, nil)
	e.env = value.Env{Meter: e.counter, Thresholds: &e.Config.Thresholds, Rand: e.random, Seed: e.options.Seed, Now: e.millis}
}

// Options are those that the engine was made with, with the defaults filled in.
func (e *Engine) Options() Options { return e.options }

// SetLimits changes the ceiling on real memory and the limit on a command's steps.
func (e *Engine) SetLimits(ceiling, steps int64) {
	e.options.Ceiling, e.options.StepLimit = ceiling, steps
}

// SetContext makes long commands stop with ErrStopped once ctx is done. Where a
// command stops is not repeatable, and a script may have written by then.
func (e *Engine) SetContext(ctx context.Context) { e.ctx, e.loan = ctx, e.loanOf(ctx) }

// Clone returns an independent engine in the same state, clients included.
func (e *Engine) Clone() *Engine {
	c := new(Engine)
	*c = *e
	c.wire()
	c.looks, c.ready = new(sync.Mutex), nil
	c.Stats, c.Slowlog.Entries = e.Stats.clone(), slices.Clone(e.Slowlog.Entries)
	c.pool, c.monitors, c.parked = slices.Clone(e.pool), slices.Clone(e.monitors), slices.Clone(e.parked)
	c.waiters, c.watchers = e.waiters.clone(), e.watchers.clone()
	for kind := range e.channels {
		c.channels[kind] = e.channels[kind].clone()
	}
	if e.Scripts != nil {
		c.Scripts = e.Scripts.Clone()
	}
	c.dbs = make([]*keyspace.DB, len(e.dbs))
	for i, db := range e.dbs {
		c.dbs[i] = db.Clone()
	}
	c.clients = maps.Clone(e.clients)
	for id, client := range e.clients {
		c.clients[id] = client.cloneFor(c)
	}
	return c
}

// DB is one of the databases, to look at, or for a handler to work on.
func (e *Engine) DB(index int) *keyspace.DB {
	if index < len(e.dbs) {
		return e.dbs[index]
	}
	return keyspace.New(e.options.Seed)
}

// use is DB for a database that may be written.
func (e *Engine) use(index int) *keyspace.DB {
	for len(e.dbs) <= index {
		e.dbs = append(e.dbs, keyspace.New(e.options.Seed))
	}
	return e.dbs[index]
}

// dbKey is a key in a database.
type dbKey struct {
	db  int
	key string
}

// registry lists clients, by ID and in order of arrival, under what they wait for.
type registry[K comparable] map[K][]int64

func (r *registry[K]) add(k K, id int64) {
	if *r == nil {
		*r = registry[K]{}
	}
	(*r)[k] = append((*r)[k], id)
}

func (r registry[K]) remove(k K, id int64) {
	if r[k] = slices.DeleteFunc(r[k], func(other int64) bool { return other == id }); len(r[k]) == 0 {
		delete(r, k)
	}
}

func (r registry[K]) clone() registry[K] {
	c := maps.Clone(r)
	for k, ids := range c {
		c[k] = slices.Clone(ids)
	}
	return c
}
