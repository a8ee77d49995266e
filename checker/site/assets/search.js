// Search by title and id. The titles load on first use, as a script, so that it works from disk.
"use strict";
(() => {
  const SHOWN = 30;
  const root = document.body.dataset.root;
  const form = document.querySelector(".search");
  const input = form.querySelector("input");
  const matches = form.querySelector(".matches");
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let loading;

  function titles() {
    loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = `${root}assets/titles.js`;
      script.onload = () => resolve(window.precheckTitles.map(([href, id, kind, title]) => (
        { href, id, kind, title, key: folded(`${title} ${id}`) }
      )));
      document.head.append(script);
    });
    return loading;
  }

  function element(tag, text) {
    return Object.assign(document.createElement(tag), { textContent: text });
  }

  async function search() {
    const rows = await titles();
    const query = folded(input.value).trim();
    const words = query.split(/\s+/);
    const rank = (row) => folded(row.id) === query ? 0
      : row.title.length + (row.key.includes(query) ? 0 : 1000);
    const found = rows.filter((row) => words.every((word) => row.key.includes(word)));
    found.sort((one, other) => rank(one) - rank(other));
    matches.replaceChildren(...found.slice(0, SHOWN).map((row) => {
      const link = element("a", row.title);
      link.href = root + row.href;
      link.append(element("small", `${row.kind} · ${row.id}`));
      return link;
    }));
    if (!found.length) matches.append(element("p", "No title or id matches."));
    if (found.length > SHOWN) matches.append(element("p", `${found.length - SHOWN} more; add a word.`));
    matches.hidden = !query;
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    if (!matches.hidden) matches.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...matches.querySelectorAll("a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + move]?.focus();
    } else if (event.key === "Escape") {
      input.value = "";
      input.focus();
      matches.hidden = true;
    }
  });
  document.addEventListener("click", (event) => {
    if (!form.contains(event.target)) matches.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
})();
