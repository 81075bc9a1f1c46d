// Reloads the page when the preview has a newer build, and shows a failed build's errors over it.
(() => {
  const version = document.currentScript.dataset.version;
  const scrollKey = "report-preview-scroll " + location.pathname;
  const scrolled = sessionStorage.getItem(scrollKey);
  if (scrolled !== null) {
    sessionStorage.removeItem(scrollKey);
    addEventListener("load", () => scrollTo({ top: Number(scrolled), behavior: "instant" }));
  }

  const panel = document.createElement("pre");
  panel.id = "preview-problems";
  panel.role = "alert";
  panel.tabIndex = 0;
  panel.style.cssText = `position: fixed; inset: auto 0 0 0; z-index: 1000; max-height: 50vh; overflow: auto; margin: 0;
    padding: 1rem 1.5rem; border: 0; border-top: 4px solid #ff8a65; border-radius: 0; background: #231815; color: #fff;
    font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

  function hear(message) {
    const state = JSON.parse(message.data);
    if (state.Version !== version) {
      sessionStorage.setItem(scrollKey, scrollY);
      location.reload();
    } else if (state.Problems) {
      panel.textContent = state.Problems;
      document.body.append(panel);
    } else {
      panel.remove();
    }
  }

  // A browser allows few connections to one server, so a hidden tab gives up its own.
  let events;
  function listen() {
    events?.close();
    if (!document.hidden) {
      events = new EventSource("/.events");
      events.onmessage = hear;
    }
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
