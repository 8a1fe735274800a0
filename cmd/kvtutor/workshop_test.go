package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kvtutor/tui/host/hosttest"
)

// hostProcess is a running workshop host, and what it printed.
type hostProcess struct {
	*exec.Cmd
	address, code, fingerprint string
}

func startHost(t testing.TB, data string, flags ...string) *hostProcess {
	t.Helper()
	h := &hostProcess{Cmd: exec.Command("kvtutor", append([]string{"workshop", "host", "--lang", "en", "--listen", "127.0.0.1:0", "--data-dir", data}, flags...)...)}
	h.Stderr = t.Output()
	out, err := h.StdoutPipe()
	if err == nil {
		err = h.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.kill)
	var port, machine string
	if _, err := fmt.Fscanf(bufio.NewReader(out), "Join with: ssh -p %s %s\nJoin code: %s\nHost key: %s\n", &port, &machine, &h.code, &h.fingerprint); err != nil {
		t.Fatal(err)
	}
	h.address = net.JoinHostPort(machine, port)
	return h
}

func (h *hostProcess) kill() {
	_ = h.Process.Kill()
	_ = h.Wait()
}

func workshopSays(t *testing.T, data string, args ...string) string {
	t.Helper()
	cmd := exec.Command("kvtutor", append([]string{"workshop", "--lang", "en", "--data-dir", data}, args...)...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func scores(t *testing.T, data string) string {
	t.Helper()
	var learners []struct {
		Name   string
		Passed int
	}
	if err := json.Unmarshal([]byte(workshopSays(t, data, "report", "--format", "json")), &learners); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(learners)
}

func TestARoomOutlivesItsConnectionsAndItsHost(t *testing.T) {
	data := t.TempDir()
	first := startHost(t, data)
	ada := hosttest.Connect(t, first.address, first.code).Joins("Ada")
	ada.Types(":lessons start/set").Sees("step 2 of").Types("SET city Tokyo").Sees("Passed")
	ada.Types(":lessons start/overwrite").Sees("step 5 of").Types("INCRBY lines 701").Sees("(integer) 701").Drops()

	ada = hosttest.Connect(t, first.address, first.code).Rejoins("ada", ada.PIN).Sees("step 5 of", "(integer) 701")
	bo := hosttest.Connect(t, first.address, first.code).Joins("=<b>Bo")
	bo.Types(":sandbox").Types("INCRBY mine 55").Sees("(integer) 55").Types(":hand").Sees("Your hand is up")
	if got := scores(t, data); got != "[{Ada 1} {=<b>Bo 0}]" {
		t.Errorf("while the room runs, the scores are %s", got)
	}
	ada.Types("INCR lines").Sees("(integer) 702")
	first.kill()

	second := startHost(t, data)
	if _, key, err := hosttest.Dial(second.address, first.code); err != nil || key != first.fingerprint {
		t.Fatalf("after a restart the old code gives %v, and the host key is %s, not %s", err, key, first.fingerprint)
	}
	ada = hosttest.Connect(t, second.address, first.code).Rejoins("Ada", ada.PIN).Sees("step 5 of")
	ada.Types("INCR lines").Sees("(integer) 703").Types(`SET city "New York"`).Sees("Passed")
	hosttest.Connect(t, second.address, first.code).Rejoins("=<b>Bo", bo.PIN).Types("INCR mine").Sees("(integer) 56")
	if board := workshopSays(t, data, "board"); !strings.Contains(board, "1 hand up") || !strings.Contains(board, "Ada") {
		t.Errorf("the board is\n%s", board)
	}
	second.kill()
	if got := scores(t, data); got != "[{Ada 2} {=<b>Bo 0}]" {
		t.Errorf("at the end, the scores are %s", got)
	}
	if csv := workshopSays(t, data, "report", "--format", "csv"); !strings.Contains(csv, "'=<b>Bo") {
		t.Errorf("a name is a formula in\n%s", csv)
	}
	if page := workshopSays(t, data, "report", "--format", "html"); !strings.Contains(page, "&lt;b&gt;Bo") || strings.Contains(page, "<b>Bo") {
		t.Error("a name is markup in the page")
	}
}

func TestAReportFindsTheRoomsPack(t *testing.T) {
	data, folder := t.TempDir(), filepath.Join(t.TempDir(), "mine")
	if out, err := exec.Command("kvtutor", "pack", "new", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, flags := range map[string][]string{"Ada": {"--pack", "onboarding", "--exam"}, "Bo": {"--pack", folder}} {
		h := startHost(t, data, flags...)
		hosttest.Connect(t, h.address, h.code).Joins(name)
		h.kill()
		if got := scores(t, data); got != "[{"+name+" 0}]" {
			t.Errorf("with %v, the scores are %s", flags, got)
		}
	}
}
