//go:build unix && jupyter

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"hypergame/internal/browsertest"
)

// A lab is JupyterLab in a browser.
type lab struct {
	*browsertest.Tab
	t          *testing.T
	url, token string
}

// Without these settings JupyterLab asks about news, and leaves the cells that
// are out of sight out of the page.
var labSettings = map[string]string{
	"apputils-extension/notification": `{"fetchNews": "false", "checkForUpdates": false}`,
	"notebook-extension/tracker":      `{"windowingMode": "none"}`,
}

func (u *user) startLab() lab {
	u.t.Helper()
	for name, settings := range labSettings {
		path := ".jupyter/lab/user-settings/@jupyterlab/" + name + ".jupyterlab-settings"
		must(u.t, os.MkdirAll(u.path(path+"/.."), 0o777))
		u.write(path, settings)
	}
	u.env = append(u.env, "JUPYTER_RUNTIME_DIR="+u.path(".runtime"))
	server := u.start("jupyter", "lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0",
		"--expose-app-in-browser", "--LabApp.extension_manager=readonly")
	var about struct{ URL, Token string }
	await(u.t, "JupyterLab to start", func() bool {
		if !server.running() {
			u.t.Fatal("JupyterLab has ended")
		}
		text, err := os.ReadFile(u.path(fmt.Sprintf(".runtime/jpserver-%d.json", server.Pid)))
		return err == nil && json.Unmarshal(text, &about) == nil
	})
	tab := browsertest.Start(u.t)
	// The current notebook is the one with the focus, which a headless page lacks.
	_, err := chromedp.Call(tab.Context(), emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	must(u.t, err)
	return lab{tab, u.t, about.URL, about.Token}
}

const (
	panel   = "jupyterapp.shell.currentWidget"
	inFront = ".jp-NotebookPanel:not(.lm-mod-hidden)"
	outputs = inFront + " .jp-OutputArea-output"
)

// load loads the page anew, with the tour in front.
func (l lab) load() {
	l.t.Helper()
	l.Open(l.url + "lab/tree/" + tour + "?token=" + l.token)
	l.Wait(`window.jupyterapp?.restored.then(() => window.restored = true) && window.restored`)
	l.awaitNotebook(tour)
}

func (l lab) open(name string) {
	l.t.Helper()
	browsertest.Eval[bool](l.Tab, fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q}); true`, name))
	l.awaitNotebook(name)
}

func (l lab) awaitNotebook(name string) {
	l.t.Helper()
	l.Wait(fmt.Sprintf(`%s?.context?.path === %q && %[1]s.context.isReady && %[1]s.sessionContext.kernelDisplayStatus === "idle"`, panel, name))
}

// do gives a command of the menus, and waits until it is done if told to.
func (l lab) do(command string, wait bool) {
	l.t.Helper()
	browsertest.Eval[bool](l.Tab, fmt.Sprintf(`window.done = false; jupyterapp.commands.execute(%q).finally(() => window.done = true); true`, command))
	if wait {
		l.Wait("window.done")
	}
}

func (l lab) shows(text string) {
	l.t.Helper()
	l.Wait(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))`, outputs, text))
}

func (l lab) showsFigures(n int) {
	l.t.Helper()
	l.Wait(fmt.Sprintf(`[...document.querySelectorAll("%s img")].filter((i) => i.naturalWidth > 100 && i.offsetWidth > 100).length === %d`, outputs, n))
}

func (l lab) trusted() bool {
	l.t.Helper()
	return browsertest.Eval[bool](l.Tab, `[...`+panel+`.model.cells].every((c) => c.type !== "code" || c.trusted)`)
}

func TestJupyterLab(t *testing.T) {
	u := newJupyterUser(t)
	u.writeNotebook("long.ipynb", "kept = 6 * 7",
		"def slow(n):\n    for _ in range(10000): pass\n    return [n + 1]\nexplore(ruleset(slow)(0))", `print("kept", kept)`)
	u.writeNotebook("play.ipynb", playCell)
	u.run(program(t), "run", "play.ipynb", "--output", "theirs.ipynb")
	l := u.startLab()
	figures := strings.Count(u.shown(tour), "<figure")
	l.load()
	l.takeTheTour(figures)
	l.do("docmanager:save", true)
	l.interruptALongCell()
	l.do("docmanager:save", true)

	l.load()
	l.showsFigures(figures)
	l.Screenshot("reloaded")
	l.open("long.ipynb")
	browsertest.Eval[int](l.Tab, panel+".content.activeCellIndex = 2")
	l.do("notebook:run-cell", true)
	l.shows("kept 42")

	l.open("theirs.ipynb")
	l.shows("(1, 2)")
	if l.trusted() || len(l.Texts(".hg-option")) > 0 {
		t.Error("someone else's notebook has run its script")
	}
	l.Screenshot("untrusted-board")
	l.open("play.ipynb")
	l.do("notebook:run-all-cells", true)
	winAtNim(t, l.Tab, inFront)
}

func (l lab) takeTheTour(figures int) {
	if l.trusted() {
		l.t.Error("a notebook that this user never ran is trusted")
	}
	l.showsFigures(figures)
	l.Screenshot("untrusted")

	l.do("notebook:clear-all-cell-outputs", true)
	l.Wait(fmt.Sprintf("!document.querySelector(%q)", outputs))
	l.do("notebook:run-all-cells", true)
	l.showsFigures(figures)
	if failures := l.Texts(`[data-mime-type="application/vnd.jupyter.stderr"]`); len(failures) > 0 {
		l.t.Errorf("the tour failed: %q", failures)
	}
}

func (l lab) interruptALongCell() {
	l.open("long.ipynb")
	l.do("notebook:run-all-cells", false)
	line := fmt.Sprintf(`document.querySelector(%q)?.textContent`, outputs)
	l.Wait(fmt.Sprintf(`(window.first = %s)?.startsWith("exploring: ")`, line))
	l.Wait(fmt.Sprintf(`%s?.startsWith("exploring: ") && %[1]s !== window.first`, line))
	if lines := l.Texts(outputs); len(lines) > 1 {
		l.t.Errorf("progress is not updated in place: %q", lines)
	}
	l.Screenshot("progress")

	l.Click(inFront + ` [data-command="notebook:interrupt-kernel"]`)
	l.shows("stopped exploring after")
	l.Wait("window.done")
	if shown := l.Texts(outputs); len(shown) != 1 {
		l.t.Errorf("got %q, want the error alone", shown)
	}
	l.Screenshot("interrupted")
}

const playCell = "play(nim(1, 2))"

// winAtNim plays the board of playCell to its end.
func winAtNim(t *testing.T, tab *browsertest.Tab, within string) {
	t.Helper()
	tab.Click(within + " .hg-hints")
	tab.Screenshot("board")
	tab.Click(within + " .hg-option:has(.hg-win)")
	tab.Click(within + " .hg-option")
	want := []string{"The solver has no move. You win!"}
	if got := tab.Texts(within + " .hg-status"); !slices.Equal(got, want) {
		t.Errorf("the board says %q, want %q", got, want)
	}
}

func TestExportedBoard(t *testing.T) {
	u := newJupyterUser(t)
	u.writeNotebook("play.ipynb", playCell)
	u.run("jupyter", "nbconvert", "--execute", "--to", "html", "play.ipynb")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The page names scripts on the web, which the board must not need.
		w.Header().Set("Content-Security-Policy", "default-src 'unsafe-inline' data:")
		http.ServeFile(w, r, u.path("play.html"))
	}))
	defer server.Close()
	tab := browsertest.Start(t)
	tab.Open(server.URL)
	winAtNim(t, tab, "body")
}
