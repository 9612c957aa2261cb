// Package browsertest drives headless Chromium from a test.
//
// Its methods end the test when they fail. For what they do not cover, pass
// [Tab.Context] to chromedp.
package browsertest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// stepTimeout bounds each step. It is generous, since it only decides how soon a
// broken test fails.
const stepTimeout = 90 * time.Second

// A Tab is a page in a browser of its own, which closes with the test. It
// accepts every dialog of the browser's.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu         sync.Mutex
	exceptions []string
}

// Start launches the browser that $CHROMIUM names, or else one on PATH. The test
// fails if there is none.
func Start(t testing.TB) *Tab {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t)), chromedp.WindowSize(1100, 900), chromedp.StartTimeout(stepTimeout),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it starts in no other way
	)
	// The test's own context would end before other clean-ups have used the tab.
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	tab := &Tab{t: t, ctx: ctx}
	dialogs := chromedp.Events(ctx, page.JavascriptDialogOpening)
	go func() { // "Leave this page?" would hold up every later step
		for _, err := range dialogs {
			if err != nil {
				return
			}
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // the next step fails if this did
		}
	}()
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == chromedp.ConsoleException {
				tab.mu.Lock()
				tab.exceptions = append(tab.exceptions, m.Text)
				tab.mu.Unlock()
			}
		}
	}()
	return tab
}

func findBrowser(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("this test needs Chromium: put it on PATH, or name it in $CHROMIUM")
	return ""
}

// Context returns the tab's context for chromedp.
func (tab *Tab) Context() context.Context { return tab.ctx }

// Exceptions returns what the pages have thrown and not caught so far.
func (tab *Tab) Exceptions() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.exceptions)
}

// run runs an action, and ends the test if it fails. what describes it for the message.
func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, stepTimeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v; uncaught exceptions: %q", what, err, tab.Exceptions())
	}
	return result
}

// Open loads an address.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	run(tab, "opening "+url, chromedp.Navigate(url))
}

// Show loads a page with the given body from a server on loopback. The page may
// fetch nothing, and runs its scripts only if told to.
func (tab *Tab) Show(body string, scripts bool) {
	tab.t.Helper()
	policy := "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
	if scripts {
		policy += "; script-src 'unsafe-inline'"
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", policy)
		_, _ = io.WriteString(w, "<!doctype html><body>"+body) // a failure shows in the page
	}))
	defer server.Close()
	tab.Open(server.URL)
}

// Click clicks the first element that matches a CSS selector, once it is visible.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	run(tab, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Hover moves the pointer to the middle of an element, and returns where that is.
func (tab *Tab) Hover(selector string) (x, y float64) {
	tab.t.Helper()
	run(tab, "scrolling to "+selector, chromedp.ScrollIntoView(chromedp.CSS(selector)))
	box := Eval[map[string]float64](tab, fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().toJSON()", selector))
	x = box["x"] + box["width"]/2
	y = box["y"] + box["height"]/2
	run(tab, "pointing at "+selector, chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	return x, y
}

// DoubleClick clicks twice at the middle of an element, whatever the first click
// puts there.
func (tab *Tab) DoubleClick(selector string) {
	tab.t.Helper()
	x, y := tab.Hover(selector)
	for count := 1; count <= 2; count++ {
		run(tab, "clicking "+selector, chromedp.MouseClickXY(x, y, chromedp.ClickCount(count)))
	}
}

// Focus gives the keyboard to the first element that matches a CSS selector.
func (tab *Tab) Focus(selector string) {
	tab.t.Helper()
	run(tab, "focusing "+selector, chromedp.Focus(chromedp.CSS(selector)))
}

// Press types keys while others are held; chromedp's package kb names the special ones.
func (tab *Tab) Press(keys string, held ...chromedp.Modifier) {
	tab.t.Helper()
	run(tab, fmt.Sprintf("pressing %q", keys), chromedp.KeyEvent(keys, chromedp.KeyModifiers(held...)))
}

// Wait waits until a JavaScript expression is true.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	run(tab, "waiting for "+condition, chromedp.Poll[bool]("Boolean("+condition+")",
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(0)))
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, "evaluating "+expression, chromedp.Evaluate[T](expression))
}

// Texts returns the text of each element that matches a CSS selector.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent)", selector))
}

// Screenshot saves a picture of the page in the folder $SCREENSHOTS, if that is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	path := filepath.Join(dir, strings.ReplaceAll(tab.t.Name(), "/", "-")+"-"+name+".png")
	if err := os.WriteFile(path, run(tab, "taking a screenshot", chromedp.FullScreenshot(100)), 0o666); err != nil {
		tab.t.Fatal(err)
	}
}
