// The view lives in the address, as #section?key=value&..., so that reloading, Back and a copied link keep it.

// Browsers refuse a page that rewrites its address many times a second, as a held key would.
const REWRITE_PAUSE_MS = 150;

function addressOf(section, view) {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString();
  return `#${section}${query && "?"}${query}`;
}

function parseAddress(hash) {
  const [, section, query] = /^#?([^?]*)\??(.*)$/s.exec(hash);
  return [section, Object.fromEntries(new URLSearchParams(query))];
}

class Address {
  // `show` makes the page match a view, whatever it showed before.
  follow(show) {
    this.show = show;
    addEventListener("popstate", () => this.arrive(!history.state));
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const [section, view] = parseAddress(link.hash);
      this.view = {};
      this.jump(section, view);
    });
    this.arrive(true);
  }

  // After Back or Forward the browser itself returns to where the reader was.
  arrive(isNew) {
    clearTimeout(this.pause);
    this.pause = this.unwritten = null;
    [this.section, this.view] = parseAddress(location.hash);
    this.render();
    if (!isNew) return;
    history.replaceState("seen", "");
    this.scroll();
  }

  // A small step, such as a letter typed, which Back passes over.
  amend(section, changes) {
    this.change(section, changes);
    this.unwritten = addressOf(section, this.view);
    if (!this.pause) this.rewrite();
    this.render();
  }

  // A step that Back undoes.
  go(section, changes) {
    this.change(section, changes);
    if (this.unwritten) this.rewrite();
    const address = addressOf(section, this.view);
    if (address !== location.hash) history.pushState("seen", "", address);
    this.render();
  }

  // The same, and brings the section into sight.
  jump(section, changes) {
    this.go(section, changes);
    this.scroll();
  }

  change(section, changes) {
    Object.assign(this, { section, view: { ...this.view, ...changes } });
  }

  rewrite() {
    clearTimeout(this.pause);
    this.pause = this.unwritten && setTimeout(() => this.rewrite(), REWRITE_PAUSE_MS);
    if (this.unwritten) history.replaceState("seen", "", this.unwritten);
    this.unwritten = null;
  }

  render() {
    for (const link of document.querySelectorAll("a[data-section]"))
      link.href = addressOf(link.dataset.section, this.view);
    this.show(this.view);
  }

  scroll() {
    const section = this.section && byId(this.section);
    if (!section) return;
    section.scrollIntoView();
    section.focus({ preventScroll: true });
  }
}
