package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/packdir"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/printer"
)

// app holds the global flags, and opens what they name.
type app struct {
	lang, packDir, dataDir string
	learner                string
	seed                   uint64
	exam                   bool
	timeLimit              time.Duration
	screen                 screenFlags
	limits                 limitFlags

	words  *text.Catalog
	opened []io.Closer
}

func newApp() *app {
	lang := text.English
	if strings.HasPrefix(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), string(text.Japanese)) {
		lang = text.Japanese
	}
	if named, ok := namedLanguage(os.Args[1:]); ok {
		lang = named
	}
	return &app{words: text.New(lang)}
}

func (a *app) close() {
	for _, opened := range a.opened {
		// Whatever was written has been reported on already.
		_ = opened.Close()
	}
}

func (a *app) chooseLanguage() error {
	if a.lang == "" {
		return nil
	}
	lang, ok := text.ParseLang(a.lang)
	if !ok {
		return text.Fail("cli.bad_lang")
	}
	a.words = text.New(lang)
	return nil
}

// pack opens the pack of --pack, or the built-in course.
func (a *app) pack() (*pack.Pack, error) {
	files := course.Files()
	if a.packDir != "" {
		folder, err := packdir.Open(a.packDir)
		if err != nil {
			return nil, err
		}
		a.opened, files = append(a.opened, folder), folder
	}
	p, err := pack.Open(files)
	if err == nil && a.exam {
		p = p.AsExam()
	}
	return p, err
}

// data is the folder that everything is saved in.
func (a *app) data() string {
	return cmp.Or(a.dataDir, os.Getenv("KVTUTOR_DATA_DIR"), filepath.Join(xdg.DataHome, "kvtutor"))
}

// book opens the learner's progress. Beside an error, which is a warning, it still works.
func (a *app) book(p *pack.Pack) (*progress.Book, error) {
	store := progress.Open(a.data())
	a.opened = append(a.opened, store)
	if p.IsExam() { // people who take turns at one machine each have their own
		return store.Book(strconv.FormatUint(tutor.ExamSeed("", a.learner), 16), p.ID)
	}
	return store.Book("", p.ID)
}

// options are those of a session that saves the learner's progress.
func (a *app) options() (tutor.Options, error) {
	p, err := a.pack()
	if err != nil {
		return tutor.Options{}, err
	}
	// The session warns of a file that can't be used, when it first saves.
	book, _ := a.book(p)
	return tutor.Options{Pack: p, Book: book, Seed: a.seed, TimeLimit: a.timeLimit, Lang: a.words.Lang(), Setups: a.limits.setups()}, nil
}

// input opens a command's FILE argument: standard input if there is none, or for "-".
func (a *app) input(cmd *cobra.Command, args []string) (io.Reader, error) {
	if len(args) == 0 || args[0] == "-" {
		return cmd.InOrStdin(), nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, err
	}
	a.opened = append(a.opened, file)
	return file, nil
}

// completePlace completes a lesson's or a step's id.
func (a *app) completePlace(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	p, err := a.pack()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	id, _, inLesson := strings.Cut(typed, "/")
	lesson, err := p.Lesson(id)
	if !inLesson || err != nil {
		return p.LessonIDs(), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	var places []string
	for _, step := range lesson.Steps {
		places = append(places, step.Place())
	}
	return places, cobra.ShellCompDirectiveNoFileComp
}

// printer writes to the command's output, as text or as JSON.
func (a *app) printer(cmd *cobra.Command, asJSON bool) *printer.Printer {
	return printer.New(cmd.OutOrStdout(), cmd.ErrOrStderr(), a.words, asJSON)
}

// find looks up "LESSON" or "LESSON/STEP". The step is nil if none is named.
func (a *app) find(place string) (*pack.Lesson, *pack.Step, error) {
	p, err := a.pack()
	if err != nil {
		return nil, nil, err
	}
	return p.Find(place)
}
