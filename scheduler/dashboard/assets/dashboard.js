// The printed link holds the password. The browser now remembers it, so drop it
// from the address, from which every link on the page would inherit it.
const address = location.origin + location.pathname + location.search;
if (new URL(document.baseURI).password) location.replace(address);

document.querySelector("nav input").value = new URLSearchParams(location.search).get("q") ?? "";

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// update fetches the page again. It returns why what is shown is out of date, if it is.
async function update(main) {
  let response, fresh;
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(30000) });
    fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return "The dashboard does not answer; a run's own dashboard ends with the run. Trying again.";
  }
  const next = fresh.querySelector("main");
  if (response.status === 401) return "The dashboard has another password. Open the link that it printed when it started.";
  if (!next) return `The dashboard's address answers with error ${response.status}. Trying again.`;
  if (response.status === 503 && !main.dataset.problem) return `${next.dataset.problem} This page is out of date. Trying again.`;
  if (!getSelection().isCollapsed && main.contains(getSelection().anchorNode)) return "Updates are paused while text is selected.";
  for (const details of next.querySelectorAll("details")) details.open = document.getElementById(details.id)?.open ?? details.open;
  if (!next.isEqualNode(main)) main.replaceWith(next);
  document.title = fresh.title;
  return "";
}

// Keeps a page that can change current, while it is looked at.
async function refresh() {
  const main = document.querySelector("main[data-live]");
  if (!main) return;
  if (!document.hidden) {
    const notice = document.getElementById("notice");
    notice.textContent = await update(main);
    notice.hidden = !notice.textContent;
  }
  setTimeout(refresh, 2000);
}
setTimeout(refresh, 2000);
