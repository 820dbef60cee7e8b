package dashboard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mirgrid/jobs/report/browsertest"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

func TestInChromium(t *testing.T) {
	browser, f := browsertest.Start(t), newFixture(t, "")
	shows := func(tab *browsertest.Tab, text string) {
		tab.WaitFor(fmt.Sprintf("document.body.innerText.includes(%q)", text))
	}

	// A live page may be replaced between finding a button and moving the mouse to it.
	press := func(tab *browsertest.Tab, selector string) {
		browsertest.Eval[bool](tab, fmt.Sprintf("document.querySelector(%q).click(); true", selector))
	}
	// fits looks at a page at the widths of a desktop, half a screen and a phone.
	fits := func(tab *browsertest.Tab, name string) {
		for _, width := range []int64{360, 900, 1280} {
			tab.Do(chromedp.EmulateViewport(width, 800))
			if needed := browsertest.Eval[int64](tab, "document.documentElement.scrollWidth"); needed > width {
				t.Errorf("%s needs %d of %d pixels", name, needed, width)
			}
			tab.Screenshot(fmt.Sprint("dashboard-", name, "-", width))
		}
	}
	_, err := clustertest.StoreHistory(t.Context(), f.cluster.Store(), 4)
	must(t, err)
	_, err = f.cluster.Jobs(t.Context())
	must(t, err)
	_, err = f.redis.SAdd("mirgrid:workers", "gone:1:ABCD") // whose own key has lapsed
	must(t, err)

	// The printed link logs in the browser, and so the other tabs too.
	list := browser.Open(t, f.Link())
	list.WaitFor(fmt.Sprintf("document.baseURI == %q && document.readyState == 'complete'", f.url("/")))
	contains(t, "the list", list.Text("#jobs"), f.done, "forest 2 of 8", "about ", "hang.tsv", "owner", "laptop:/home", "no gene is called "+markup)
	contains(t, "the workers", list.Text("#workers"), " of 1", "gone:1:ABCD died")
	fits(list, "jobs")

	t.Run("report", func(t *testing.T) {
		tab := browser.Open(t, f.url("/jobs/"+f.done))
		contains(t, "the findings", tab.Text("#findings"), markup)
		fits(tab, "done")
		tab.Click(".report")
		tab.WaitFor("document.body.dataset.ready")
		contains(t, "the network", tab.Text(".details"), markup)
		if origin := browsertest.Eval[string](tab, "origin"); origin != "null" {
			t.Errorf("the report runs with the rights of %s", origin)
		}
		_, csv := tab.Download(".table .save")
		contains(t, "the CSV", string(csv), markup)
	})

	t.Run("asynqmon", func(t *testing.T) {
		tab := browser.Open(t, f.url(monitorPath))
		shows(tab, scheduler.ShardQueue)
		tab.Screenshot("dashboard-queues")
		tab.Do(chromedp.Navigate(f.url(monitorPath + "queues/" + scheduler.ShardQueue + "?status=pending")))
		shows(tab, "forest shard 4 of 8 (job "+f.running+")")
		tab.Do(chromedp.EmulateViewport(900, 800))
		tab.Screenshot("dashboard-tasks")
		if id := tab.Texts("tbody th")[0]; len(id) > 8 {
			t.Errorf("the id %s is too long for its column", id)
		}
		tab.Do(chromedp.Navigate(f.url(monitorPath + "servers")))
		tab.WaitFor(`document.querySelector("tbody button")`)
		press(tab, "tbody button")
		shows(tab, "Task Payload")
		tab.Screenshot("dashboard-servers")
		if browsertest.Eval[bool](tab, `{
			const [tasks, priorities] = [...document.querySelectorAll("td table")].map(table => table.getBoundingClientRect());
			tasks.right > priorities.left;
		}`) {
			t.Error("a server's tables overlap")
		}
	})

	t.Run("embedded Redis", func(t *testing.T) {
		cluster, err := scheduler.Embed(t.TempDir(), nil)
		must(t, err)
		defer cluster.Close()
		own := new(fixture)
		own.Server, err = Start(cluster, "127.0.0.1:0", "")
		must(t, err)
		t.Cleanup(func() { _ = own.Close() })
		tab := browser.Open(t, own.Link())
		tab.WaitFor(fmt.Sprintf("document.baseURI == %q", own.url("/")))
		tab.Do(chromedp.Navigate(own.url(monitorPath + "redis")))
		shows(tab, "keeps no statistics")
		tab.Screenshot("dashboard-redis")
		if text := tab.Text("main"); strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
			t.Error(text)
		}
	})

	t.Run("another port", func(t *testing.T) {
		other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if leaked := r.Header.Get("Cookie") + r.Header.Get("Authorization"); leaked != "" {
				t.Errorf("another port was sent %q", leaked)
			}
			_, _ = fmt.Fprintf(w, `<!doctype html><form method="post" action="%s"><button>go</button></form>`, f.url("/jobs/"+f.running+"/cancel"))
		}))
		defer other.Close()
		tab := browser.Open(t, other.URL)
		tab.ExpectErrors = true
		tab.Click("button")
		shows(tab, "cross-origin request")
		if state := f.state(t, f.running); state != scheduler.Running {
			t.Errorf("another site's form left the job %s", state)
		}
	})

	t.Run("cancel", func(t *testing.T) {
		tab := browser.Open(t, f.url("/jobs/"+f.running))
		contains(t, "the stages", tab.Text(".stages"), "forest", "2 of 8", "report", "0 of 1")
		fits(tab, "running")
		browsertest.Eval[bool](tab, `window.confirm = question => { window.asked = question; return false }; true`)
		press(tab, "button")
		tab.WaitFor(`window.asked.includes("owner")`)
		if state := f.state(t, f.running); state != scheduler.Running {
			t.Errorf("without a yes, the job is %s", state)
		}
		browsertest.Eval[bool](tab, `window.confirm = () => true; true`)
		press(tab, "button")
		shows(tab, "Resume the job")
		list.Show()
		shows(list, "cancelled") // with no reload
		tab.Show()
		tab.WaitFor("document.readyState == 'complete'")
		press(tab, "button")
		shows(tab, "Cancel the job")
	})

	t.Run("notices", func(t *testing.T) {
		tab := browser.Open(t, f.url("/?q=owner+done"))
		tab.ExpectErrors, list.ExpectErrors = true, true
		browsertest.Eval[bool](tab, `getSelection().selectAllChildren(document.querySelector("h1")); true`)
		shows(tab, "paused while text is selected")
		f.redis.SetError("ERR out of order")
		shows(tab, "Redis does not answer. This page is out of date.")
		tab.Screenshot("dashboard-stale")
		tab.Do(chromedp.Reload())
		shows(tab, "tries again by itself")
		fits(tab, "outage")
		f.redis.SetError("")
		shows(tab, "1 job with")
		for status, says := range map[int]string{401: "another password", 502: "error 502"} {
			browsertest.Eval[bool](tab, fmt.Sprintf(`window.fetch = async () => new Response("", {status: %d}); true`, status))
			shows(tab, says)
		}
	})
}
