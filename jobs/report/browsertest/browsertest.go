// Package browsertest drives headless Chromium for tests of the report and the
// dashboard. A test fails if a page logs an error or a warning, or asks for
// anything outside its own origin.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds each step, generously, for the sake of loaded machines.
const patience = 2 * time.Minute

// Browser is a running Chromium.
type Browser struct{ ctx context.Context }

// Start launches Chromium until the test ends, or skips the test if there is none.
func Start(t testing.TB) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.StartTimeout(patience), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// No name resolves, so a page that reaches out is caught without being let out.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium has no sandbox for root
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return &Browser{ctx}
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("chromium is not on PATH")
	return ""
}

// Tab is an open page. Its methods fail the test when they fail.
type Tab struct {
	// ExpectErrors keeps what the page logs and requests from failing the test.
	ExpectErrors bool

	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	problems []string
}

// Open loads an address in a new tab, which closes when the test ends.
func (b *Browser) Open(t testing.TB, address string) *Tab {
	t.Helper()
	tab := &Tab{t: t}
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithListener(func(event any) { tab.watch(address, event) }))
	tab.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		tab.mu.Lock()
		defer tab.mu.Unlock()
		if len(tab.problems) > 0 && !tab.ExpectErrors {
			t.Error(strings.Join(tab.problems, "\n"))
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("open a tab: %v", err)
	}
	tab.Do(chromedp.Navigate(address))
	return tab
}

// OpenReport loads a report.html from disk, and waits until all of it is drawn.
func (b *Browser) OpenReport(t testing.TB, path string) *Tab {
	t.Helper()
	tab := b.Open(t, (&url.URL{Scheme: "file", Path: path}).String())
	tab.WaitFor("document.body.dataset.ready")
	return tab
}

func (tab *Tab) watch(address string, event any) {
	var problem string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		problem = "exception: " + e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			problem += " " + thrown.Description
		}
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "warning" {
			problem = "console:"
			for _, arg := range e.Args {
				problem += " " + arg.Description + string(arg.Value)
			}
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			problem = "browser log: " + e.Entry.Text + " " + e.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		if !staysWithin(address, e.Request.URL) {
			problem = "request for " + e.Request.URL
		}
	}
	if problem != "" {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		tab.problems = append(tab.problems, problem)
	}
}

// staysWithin says whether a request goes to the page's own server or, for a
// page on disk, to nothing but that file.
func staysWithin(opened, request string) bool {
	from, _ := url.Parse(opened)
	to, err := url.Parse(request)
	if err != nil {
		return false
	}
	if to.Scheme == "data" || to.Scheme == "blob" {
		return true
	}
	return to.Scheme == from.Scheme && to.Host == from.Host && (to.Scheme != "file" || to.Path == from.Path)
}

func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Do runs chromedp actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, "browser action", chromedp.Steps(actions...))
}

// Show brings the tab to the front.
func (tab *Tab) Show() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, page.BringToFront, cdp.Empty{})
	tab.check(err)
}

// EmulatePrinting lays the page out as for paper.
func (tab *Tab) EmulatePrinting() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	tab.check(err)
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// WaitFor waits until a JavaScript expression is true, through any navigation.
func (tab *Tab) WaitFor(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for {
		if done, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); done {
			return
		}
		select {
		case <-ctx.Done():
			tab.t.Fatalf("never true: %s", expression)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Click clicks the first element that a CSS selector matches, with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	if len(tab.Texts(selector)) == 0 {
		tab.t.Fatalf("nothing to click at %s", selector)
	}
	run(tab, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Fill sets a control's value, and fires the events that a user's change would.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	Eval[chromedp.Void](tab, `{
		const control = document.querySelector(`+strconv.Quote(selector)+`);
		control.value = `+strconv.Quote(value)+`;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
	}`)
}

// Texts returns the text of each element that a CSS selector matches.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, "[...document.querySelectorAll("+strconv.Quote(selector)+")].map(e => e.textContent)")
}

// Text returns the text of all elements that a CSS selector matches, a line each.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return strings.Join(tab.Texts(selector), "\n")
}

// Download clicks an element, and returns the name and content of the file that this saves.
func (tab *Tab) Download(selector string) (name string, content []byte) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	dir := tab.t.TempDir()
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true)})
	tab.check(err)
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	tab.Click(selector)
	for event, err := range progress {
		tab.check(err)
		if event.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	saved, err := os.ReadDir(dir)
	if len(saved) != 1 {
		tab.t.Fatalf("%s saved %d files: %v", selector, len(saved), err)
	}
	content, err = os.ReadFile(filepath.Join(dir, saved[0].Name()))
	tab.check(err)
	return saved[0].Name(), content
}

// Screenshot saves the whole page as NAME.png in the folder that
// MIRGRID_SCREENSHOTS names, if it is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	if dir := os.Getenv("MIRGRID_SCREENSHOTS"); dir != "" {
		image := run(tab, "screenshot", chromedp.FullScreenshot(100))
		tab.check(os.WriteFile(filepath.Join(dir, name+".png"), image, 0o644))
	}
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}
