package hashcmd

import (
	"strconv"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

const (
	errFieldNotInteger = resp.Error("ERR hash value is not an integer")
	errFieldNotFloat   = resp.Error("ERR hash value is not a float")
	errInfiniteStep    = resp.Error("ERR value is NaN or Infinity")
)

func hset(c *core.Call) (resp.Value, error) {
	pairs := c.Args[2:]
	if len(pairs)%2 != 0 {
		return resp.Value{}, core.WrongArity(c.Command)
	}
	hash, err := writeHash(c)
	if err != nil {
		return resp.Value{}, err
	}
	if err := expect(c, hash, pairs); err != nil {
		return resp.Value{}, err
	}
	before := hash.Len()
	for i := 0; i < len(pairs); i += 2 {
		hash.Set(pairs[i], pairs[i+1])
	}
	report(c, "hset")
	return resp.Int(hash.Len() - before), nil
}

func hmset(c *core.Call) (resp.Value, error) {
	_, err := hset(c)
	return resp.OK(), err
}

func hsetnx(c *core.Call) (resp.Value, error) {
	hash, err := writeHash(c)
	if err != nil {
		return resp.Value{}, err
	}
	if _, found := hash.Lookup(c.Args[2]); found {
		return resp.Int(0), nil
	}
	hash.Set(c.Args[2], c.Args[3])
	report(c, "hset")
	return resp.Int(1), nil
}

func hdel(c *core.Call) (resp.Value, error) {
	hash, err := editHash(c)
	if hash == nil {
		return resp.Int(0), err
	}
	before := hash.Len()
	for _, name := range c.Args[2:] {
		hash.Delete(name)
	}
	if hash.Len() < before {
		shrunk(c, hash)
	}
	return resp.Int(before - hash.Len()), nil
}

func hincrby(c *core.Call) (resp.Value, error) {
	step, err := arg.Int(c.Args[3])
	if err != nil {
		return resp.Value{}, err
	}
	var sum int64
	_, err = increase(c, func(text string) (string, error) {
		n, err := arg.Int(text)
		if err != nil {
			return "", errFieldNotInteger
		}
		sum, err = arg.Add(n, step)
		return strconv.FormatInt(sum, 10), err
	})
	return resp.Int(sum), err
}

func hincrbyfloat(c *core.Call) (resp.Value, error) {
	step, err := arg.Long(c.Args[3])
	if err != nil {
		return resp.Value{}, err
	}
	if step.IsInf() {
		return resp.Value{}, errInfiniteStep
	}
	sum, err := increase(c, func(text string) (string, error) {
		n, err := arg.Long(text)
		if err != nil {
			return "", errFieldNotFloat
		}
		if n, err = n.Add(step); err != nil {
			return "", err
		}
		return n.String(), nil
	})
	return resp.Bulk(sum), err
}

// increase replaces a field's number, which is 0 if the field is missing, with
// what add makes of it.
func increase(c *core.Call, add func(number string) (string, error)) (string, error) {
	hash, err := writeHash(c)
	if err != nil {
		return "", err
	}
	number := "0"
	if field, found := hash.Lookup(c.Args[2]); found {
		number = field.Value
	}
	if number, err = add(number); err != nil {
		return "", err
	}
	hash.SetKeepingDeadline(c.Args[2], number)
	report(c, c.Command.Name)
	return number, nil
}
