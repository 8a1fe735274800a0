package scriptcmd

import (
	"maps"
	"slices"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/script"
)

type function struct {
	script.Function
	library *script.Library
}

// settle tells the engine how much the libraries' variables now hold.
func (s *store) settle(c *core.Call) {
	bytes := s.runtime.Bytes()
	c.Engine.Hold(bytes - s.luaBytes)
	s.luaBytes = bytes
}

func callFunction(c *core.Call) (resp.Value, error) {
	c.Meter.Add(meter.Compare, 1)
	f, ok := peek(c).functions[strings.ToLower(c.Args[1])]
	if !ok {
		return resp.Value{}, resp.Error("ERR Function not found")
	}
	request, err := splitKeys(c.Args[2:], resp.Error("ERR Bad number of keys provided"))
	if err != nil {
		return resp.Value{}, err
	}
	s := open(c)
	h := newHost(c, s.luaBytes)
	if err := h.admit(f.Flags, true); err != nil {
		return resp.Value{}, err
	}
	defer s.settle(c)
	request.Host = h
	return s.runtime.Call(f.library, f.Name, request)
}

func functionLoad(c *core.Call) (resp.Value, error) {
	options, source := c.Args[2:len(c.Args)-1], c.Args[len(c.Args)-1]
	for _, word := range options {
		if !arg.Is(word, "replace") {
			return resp.Value{}, core.Errorf("ERR Unknown option given: %s", word)
		}
	}
	name, err := script.LibraryName(source)
	if err != nil {
		return resp.Value{}, err
	}
	s := open(c)
	old := s.libraries[name]
	if old != nil && len(options) == 0 {
		return resp.Value{}, core.Errorf("ERR Library '%s' already exists", name)
	}
	defer s.settle(c)
	c.Meter.AddBytes(len(source))
	library, err := s.runtime.Load(source, newHost(c, s.luaBytes))
	if err != nil {
		return resp.Value{}, err
	}
	if err = s.checkNames(library, old); err == nil {
		err = hold(c, library.Chunk)
	}
	if err != nil {
		s.runtime.Unload(library)
		return resp.Value{}, err
	}
	if old != nil {
		s.remove(c, old)
	}
	s.libraries[library.Name] = library
	for _, f := range library.Functions {
		c.Meter.Add(meter.Write, 1)
		s.functions[strings.ToLower(f.Name)] = function{f, library}
	}
	return resp.Bulk(library.Name), nil
}

// checkNames refuses a function that any library has but the one being replaced.
func (s *store) checkNames(library, old *script.Library) error {
	for _, f := range library.Functions {
		if other, taken := s.functions[strings.ToLower(f.Name)]; taken && other.library != old {
			return core.Errorf("ERR Function %s already exists", f.Name)
		}
	}
	return nil
}

func (s *store) remove(c *core.Call, library *script.Library) {
	c.Meter.Add(meter.Free, len(library.Functions))
	for _, f := range library.Functions {
		delete(s.functions, strings.ToLower(f.Name))
	}
	delete(s.libraries, library.Name)
	c.Engine.Hold(-int64(library.Bytes))
	s.runtime.Unload(library)
	s.settle(c)
}

func functionDelete(c *core.Call) (resp.Value, error) {
	library := peek(c).libraries[c.Args[2]]
	if library == nil {
		return resp.Value{}, resp.Error("ERR Library not found")
	}
	open(c).remove(c, library)
	return resp.OK(), nil
}

func functionFlush(c *core.Call) (resp.Value, error) {
	if len(c.Args) > 3 {
		return resp.Value{}, arg.BadSubcommand(c)
	}
	if !flushMode(c.Args[2:]) {
		return resp.Value{}, resp.Error("ERR FUNCTION FLUSH only supports SYNC|ASYNC option")
	}
	s := open(c)
	s.runtime.ResetFunctions()
	for _, library := range s.libraries {
		s.remove(c, library)
	}
	return resp.OK(), nil
}

func functionList(c *core.Call) (resp.Value, error) {
	var filter *arg.Filter
	withCode := false
	for words := c.Args[2:]; len(words) > 0; words = words[1:] {
		switch {
		case !withCode && arg.Is(words[0], "withcode"):
			withCode = true
		case filter != nil || !arg.Is(words[0], "libraryname"):
			return resp.Value{}, core.Errorf("ERR Unknown argument %s", words[0])
		case len(words) == 1:
			return resp.Value{}, resp.Error("ERR library name argument was not given")
		default:
			words = words[1:]
			filter = arg.NewFilter(c, strings.ToLower(words[0]))
		}
	}
	libraries := peek(c).libraries
	var list []resp.Value
	for _, name := range slices.Sorted(maps.Keys(libraries)) {
		if c.Meter.Add(meter.Walk, 1); filter == nil || filter.Match(strings.ToLower(name)) {
			list = append(list, describe(c, libraries[name], withCode))
		}
	}
	if filter != nil && filter.Err != nil {
		return resp.Value{}, filter.Err
	}
	return resp.Array(list...), nil
}

func describe(c *core.Call, library *script.Library, withCode bool) resp.Value {
	c.Meter.Add(meter.Return, len(library.Functions))
	functions := make([]resp.Value, len(library.Functions))
	for i, f := range library.Functions {
		var flags []resp.Value
		for _, name := range f.Flags.Names() {
			flags = append(flags, resp.Status(name))
		}
		functions[i] = resp.Map(resp.Bulk("name"), resp.Bulk(f.Name), resp.Bulk("description"), f.Description, resp.Bulk("flags"), resp.Set(flags...))
	}
	fields := []resp.Value{
		resp.Bulk("library_name"), resp.Bulk(library.Name),
		resp.Bulk("engine"), resp.Bulk("LUA"),
		resp.Bulk("functions"), resp.Array(functions...),
	}
	if withCode {
		c.Meter.AddBytes(len(library.Source))
		fields = append(fields, resp.Bulk("library_code"), resp.Bulk(library.Source))
	}
	return resp.Map(fields...)
}

func functionStats(c *core.Call) (resp.Value, error) {
	s := peek(c)
	counts := resp.Map(resp.Bulk("libraries_count"), resp.Int(len(s.libraries)), resp.Bulk("functions_count"), resp.Int(len(s.functions)))
	return resp.Map(resp.Bulk("running_script"), resp.Null(), resp.Bulk("engines"), resp.Map(resp.Bulk("LUA"), counts)), nil
}
