package packdir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

// settle is how long an editor gets to finish a save, which may be several writes and renames.
const settle = 100 * time.Millisecond

// Watch loads the pack in a folder again after each save, and hands it or its
// mistakes to changed. It sleeps in between, until stop, which waits for it.
func Watch(ctx context.Context, dir string, changed func(context.Context, *pack.Pack, error)) (stop func(), err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return func() {}, nil // it came with the program
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return func() {}, text.Fail("packdir.cannot_watch", "error", err.Error())
	}
	if err := cover(watcher, dir); err != nil {
		return func() {}, errors.Join(text.Fail("packdir.cannot_watch", "error", err.Error()), watcher.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer watcher.Close()
		var due <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case <-watcher.Errors: // events were lost
				due = time.After(settle)
			case event := <-watcher.Events:
				if matters(event) {
					due = time.After(settle)
				}
			case <-due:
				_ = cover(watcher, dir) // a folder that has gone is Load's to report
				p, err := Load(dir)
				changed(ctx, p, err)
			}
		}
	}()
	return func() { cancel(); <-done }, nil
}

// cover watches the pack's folder and each lesson's.
func cover(watcher *fsnotify.Watcher, dir string) error {
	entries, err := os.ReadDir(dir)
	errs := []error{err, watcher.Add(dir)}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			errs = append(errs, watcher.Add(filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(errs...)
}

// matters leaves out an editor's own files, and progress that is kept in the same folder.
func matters(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	ext := filepath.Ext(name)
	return event.Op != fsnotify.Chmod && !strings.HasPrefix(name, ".") && (ext == "" || ext == ".yaml" || ext == ".md")
}
