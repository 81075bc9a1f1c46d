// The interactive view of a figure: a copy of its picture, with tooltips, zoom and a legend that hides series.
const charts = new WeakMap(); // by the element of the plot

function row(name, value, colour = "transparent") {
  const dot = report.make("span", { ariaHidden: true, style: `color: ${colour}` }, "●");
  return report.make("div", {}, dot, name, " ", report.make("b", {}, value));
}

// rows spells a reading in a tooltip. A value without a label of its own stands beside the name of its series.
function rows({ series: { name, colour, labels }, texts }) {
  const values = labels.map((label, i) => (label ? row(label, texts[i + 1]) : row(name, texts[i + 1], colour)));
  return labels[0] && name ? [row(name, "", colour), ...values] : values;
}

class Chart {
  hidden = new Set(); // entries of the legend
  pointers = new Map(); // those that are down, by id

  constructor(plot) {
    const picture = plot.querySelector(".picture");
    const panels = JSON.parse(plot.querySelector(".chart-data").text);
    this.plot = plot;
    this.element = picture.cloneNode(true);
    this.element.classList.add("chart");
    // The picture holds a wide drawing and a narrow one.
    const drawings = report.all(":scope > div > svg", this.element);
    this.views = drawings.flatMap((svg) => report.all("[data-frame]", svg).map((group, i) => new report.PanelView(group, panels[i])));
    for (const svg of drawings) Object.assign(svg, { role: "group", tabIndex: 0 });
    this.entries = report.all('[data-entry]:not([data-entry="0"])', this.element);
    for (const entry of this.entries) Object.assign(entry, { role: "button", tabIndex: 0 });
    this.tip = this.element.appendChild(report.make("div", { className: "tip", role: "status", hidden: true }));
    for (const type of ["click", "keydown", "wheel", "pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"]) {
      this.element.addEventListener(type, (event) => this[type](event), { passive: false });
    }
    picture.before(this.element);
    // It also reports the first size, a frame late, when a tooltip may already show.
    new ResizeObserver(() => this.draw(this.told)).observe(this.element);
    this.draw();
  }

  visible = () => this.views.filter(({ group }) => group.ownerSVGElement.checkVisibility());
  viewAt = ({ clientX, clientY }) =>
    this.visible().find((view) => view.shares(clientX, clientY).every((share) => share >= 0 && share <= 1));

  draw(pointer) {
    for (const view of this.visible()) view.draw(this.hidden);
    for (const entry of this.entries) entry.ariaPressed = !this.hidden.has(+entry.dataset.entry);
    const zoomed = this.visible().some((view) => view.isZoomed(0) || view.isZoomed(1));
    this.element.classList.toggle("zoomed", zoomed);
    this.plot.querySelector('[data-zoom="reset"]').disabled = !zoomed && this.hidden.size === 0;
    this.tell(pointer);
  }

  // tell shows the tooltip for a pointer, or without one hides it.
  tell(pointer) {
    this.told = pointer;
    const under = pointer && this.viewAt(pointer);
    const shares = under?.shares(pointer.clientX, pointer.clientY);
    const found = this.visible().flatMap((view) => view.read(view === under && shares, this.hidden));
    this.tip.hidden = found.length === 0;
    if (this.tip.hidden) return;
    this.tip.replaceChildren(row(found[0].series.head, found[0].texts[0]), ...found.slice(0, 16).flatMap(rows));
    const box = this.element.getBoundingClientRect();
    const [x, y, { offsetWidth, offsetHeight }] = [pointer.clientX - box.left, pointer.clientY - box.top, this.tip];
    this.tip.style.left = Math.max(0, x + 16 + offsetWidth > box.width ? x - 16 - offsetWidth : x + 16) + "px";
    this.tip.style.top = (y > offsetHeight + 16 ? y - offsetHeight - 16 : y + 16) + "px";
  }

  zoom(how) {
    if (how === "reset") this.hidden.clear();
    for (const view of this.views) view.zoom({ in: 2, out: 0.5, reset: 0 }[how]);
    this.draw();
  }

  click({ target }) {
    const entry = +target.closest('[role="button"]')?.dataset.entry;
    if (!entry) return;
    if (!this.hidden.delete(entry)) this.hidden.add(entry);
    this.draw();
  }

  keydown(event) {
    const from = { ArrowLeft: [0.3, 0.5], ArrowRight: [0.7, 0.5], ArrowDown: [0.5, 0.3], ArrowUp: [0.5, 0.7] }[event.key];
    if (from && this.element.matches(".zoomed")) {
      event.preventDefault();
      for (const view of this.views) view.zoom(1, from, [0.5, 0.5]);
      this.draw();
    } else if ([" ", "Enter"].includes(event.key) && event.target.role === "button") {
      event.preventDefault();
      this.click(event);
    }
  }

  // The wheel alone scrolls the page. A pinch on a trackpad arrives as the wheel with Ctrl.
  wheel(event) {
    const view = this.viewAt(event);
    if (!view || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const pixels = Math.min(Math.max(event.deltaY * (event.deltaMode ? 16 : 1), -40), 40);
    view.zoom(Math.exp(-pixels / 100), view.shares(event.clientX, event.clientY));
    this.draw();
  }

  pointerdown(event) {
    if (this.pointers.size === 0) this.held = this.viewAt(event);
    if (!this.held || event.button !== 0) return;
    event.target.closest("div > svg").setPointerCapture(event.pointerId); // the marks under it are about to be replaced
    this.pointers.set(event.pointerId, event);
    this.tell(event);
  }

  // One pointer drags, and two pinch.
  pointermove(event) {
    const { held, pointers } = this;
    if (!pointers.has(event.pointerId) || (pointers.size === 1 && !held.isZoomed(0) && !held.isZoomed(1))) return this.tell(event);
    const grip = () => {
      const [a, b = a] = pointers.values();
      const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
      return { apart, shares: held.shares((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2) };
    };
    const before = grip();
    pointers.set(event.pointerId, event);
    const after = grip();
    held.zoom(after.apart / before.apart, before.shares, after.shares);
    this.draw();
  }

  pointerup({ pointerId }) {
    this.pointers.delete(pointerId);
  }

  pointercancel(event) {
    this.pointerup(event);
    this.tell();
  }

  // What a tap has shown stays, since a finger leaves at once.
  pointerleave({ pointerType }) {
    if (pointerType === "mouse") this.tell();
  }
}

report.on("click", ".interact", (button) => {
  const plot = button.closest(".plot");
  [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
  const showing = plot.querySelector(".chart");
  if (showing) showing.remove();
  else charts.set(plot, new Chart(plot));
});

report.on("click", "[data-zoom]", (button) => charts.get(button.closest(".plot")).zoom(button.dataset.zoom));
