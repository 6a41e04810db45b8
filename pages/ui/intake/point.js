// Scrolls the mending grid to a cell and selects it. The grid is a canvas, with a hidden table of the cells in view.
async (row, column, rowHeight) => {
  // Once the user acts, the grid is theirs.
  let idle = true;
  for (const action of ["pointerdown", "keydown"]) addEventListener(action, () => (idle = false), { once: true });
  const stillIdle = () => new Promise((resume) => setTimeout(() => resume(idle), 250));
  for (let tries = 0; tries < 120 && (await stillIdle()); tries++) {
    const panel = document.querySelector(".st-key-trouble");
    const scroller = panel?.querySelector(".dvn-scroller");
    if (!scroller || scroller.closest('[data-stale="true"]')) continue;
    scroller.scrollTop = (row - 3) * rowHeight;
    const cells = panel.querySelectorAll(`[id^="glide-cell-"][id$="-${row}"]`);
    const find = () => panel.querySelector(`#glide-cell-${column}-${row}`);
    if (find()) {
      // On gaining the focus, the grid selects its first cell.
      panel.querySelector("canvas").focus({ preventScroll: true });
      if (!(await stillIdle())) return;
      if (find() === cells[cells.length - 1]) scroller.scrollLeft += scroller.clientWidth / 3;
      return find()?.focus({ preventScroll: true });
    }
    if (cells.length) scroller.scrollLeft += scroller.clientWidth / 3;
  }
}
