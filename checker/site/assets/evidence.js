// Shows a claim's evidence, or the fact or step that a citation names, beside what was chosen.
// Both are copies of what the page already holds, so nothing is lost without scripts.
"use strict";
(() => {
  const GAP = 8;

  function popup(className, role) {
    const box = Object.assign(document.createElement("div"), { className, role, hidden: true });
    document.body.append(box);
    return box;
  }

  function show(box, source, beside) {
    const copy = Object.assign(document.createElement("div"), { className: source.className });
    copy.append(...source.cloneNode(true).childNodes);
    box.replaceChildren(copy);
    box.hidden = false;
    const near = beside.getBoundingClientRect();
    const widest = document.documentElement.clientWidth - box.offsetWidth - GAP;
    const left = Math.max(GAP, Math.min(near.left + (near.width - box.offsetWidth) / 2, widest));
    const above = near.top - box.offsetHeight - GAP;
    const fitsBelow = near.bottom + GAP + box.offsetHeight <= innerHeight;
    const useAbove = above > 0 && !fitsBelow;
    box.style.left = `${left + scrollX}px`;
    box.style.top = `${(useAbove ? above : near.bottom + GAP) + scrollY}px`;
  }

  const panel = popup("popup evidence", "status");
  const preview = popup("popup preview", "tooltip");
  let selected = null;

  function select(mark) {
    selected?.setAttribute("aria-expanded", "false");
    selected = mark === selected ? null : mark;
    panel.hidden = true;
    if (!selected) return;
    selected.setAttribute("aria-expanded", "true");
    show(panel, document.getElementById(selected.dataset.evidence), selected);
  }

  document.addEventListener("click", (event) => {
    preview.hidden = true;
    if (!panel.contains(event.target)) select(event.target.closest("[data-evidence]"));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      select(null);
      preview.hidden = true;
    } else if (["Enter", " "].includes(event.key) && event.target.matches("[data-evidence]")) {
      event.preventDefault();
      select(event.target);
    }
  });

  function point(event) {
    const citation = event.target.closest("a.cite[href^='#']");
    preview.hidden = true;
    if (citation) show(preview, document.getElementById(citation.hash.slice(1)), citation);
  }
  document.addEventListener("mouseover", point);
  document.addEventListener("focusin", point);
})();
