// Pointing at a node picks out its arrows; a click elsewhere on the chart enlarges it.
"use strict";
for (const figure of document.querySelectorAll(".chart")) {
  const canvas = figure.querySelector(".canvas");
  const svg = canvas.querySelector("svg");
  const button = figure.querySelector("button");
  svg.style.setProperty("--natural", `${svg.getAttribute("width")}px`);

  const centre = () => {
    const frame = canvas.getBoundingClientRect();
    const root = svg.querySelector(".root")?.getBoundingClientRect();
    canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / (root ? 1 : 2);
    if (root) canvas.scrollTop += root.top - frame.top - (frame.height - root.height) / 2;
  };

  const enlarge = (large) => {
    figure.classList.toggle("large", large);
    button.textContent = large ? "Close" : "Enlarge";
    centre();
  };

  const pickOut = (event) => {
    const node = event.type === "mouseleave" ? null : event.target.closest(".node")?.dataset.node;
    const near = new Set([node]);
    for (const edge of svg.querySelectorAll("[data-ends]")) {
      const ends = edge.dataset.ends.split(" ");
      if (edge.classList.toggle("near", ends.includes(node))) ends.forEach((end) => near.add(end));
    }
    for (const other of svg.querySelectorAll(".node")) {
      other.classList.toggle("near", near.has(other.dataset.node));
    }
    svg.classList.toggle("picking", Boolean(node));
  };

  const toggle = (event) => {
    if (!event.target.closest("a")) enlarge(!figure.classList.contains("large"));
  };
  svg.addEventListener("click", toggle);
  button.addEventListener("click", toggle);
  for (const type of ["mouseover", "focusin", "mouseleave"]) svg.addEventListener(type, pickOut);
  document.addEventListener("keydown", (event) => event.key === "Escape" && enlarge(false));
  button.hidden = false;
  centre();
}
