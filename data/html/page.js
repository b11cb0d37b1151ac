// Sorts the tables of optscope's HTML report, and zooms its flame graph. The page reads without it.
'use strict';

/** @typedef {{row: HTMLTableRowElement, children: Branch[]}} Branch */

const collator = new Intl.Collator('en', { numeric: true });

/**
 * Rows sort among their siblings, so that a tree stays one.
 * @param {HTMLTableSectionElement} body
 * @returns {Branch[]} the roots
 */
function readTree(body) {
  /** @type {Branch[][]} */
  const levels = [[]];
  for (const row of body.rows) {
    const depth = Math.min(Number(row.dataset.depth ?? 0), levels.length - 1);
    const branch = { row, children: [] };
    levels[depth].push(branch);
    levels[depth + 1] = branch.children;
  }
  return levels[0];
}

/**
 * @param {HTMLTableCellElement} cell
 * @returns {number | string | null} null if it is unknown
 */
function sortKey(cell) {
  if (cell.dataset.v) return Number(cell.dataset.v);
  const text = cell.textContent.trim();
  return text === '' || text === '-' ? null : text;
}

/**
 * Unknown values come last in either direction.
 * @param {Branch[]} branches
 * @param {number} column
 * @param {number} direction 1 or -1, or 0 for the page's own order
 * @returns {HTMLTableRowElement[]}
 */
function sortedRows(branches, column, direction) {
  const keyed = branches.map((branch) => ({ ...branch, value: sortKey(branch.row.cells[column]) }));
  if (direction) {
    keyed.sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const areNumbers = typeof a === 'number' && typeof b === 'number';
      return direction * (areNumbers ? a - b : collator.compare(String(a), String(b)));
    });
  }
  return keyed.flatMap(({ row, children }) => [row, ...sortedRows(children, column, direction)]);
}

/**
 * A click on a heading sorts, numbers from the highest. A second reverses, and a third undoes it.
 * @param {HTMLTableElement} table
 */
function makeSortable(table) {
  const body = table.tBodies[0];
  const roots = readTree(body);
  const headings = [...table.querySelectorAll('th')].filter((heading) => heading.textContent.trim());
  for (const heading of headings) {
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    const turns = heading.classList.contains('n') ? ['descending', 'ascending'] : ['ascending', 'descending'];
    heading.addEventListener('click', () => {
      const order = turns[turns.indexOf(heading.getAttribute('aria-sort')) + 1];
      for (const other of headings) other.removeAttribute('aria-sort');
      if (order) heading.setAttribute('aria-sort', order);
      const rows = sortedRows(roots, heading.cellIndex, { ascending: 1, descending: -1 }[order] ?? 0);
      body.replaceChildren();
      for (const row of rows) body.append(row);
    });
  }
}

/**
 * A click on a box gives it the whole width, and a second click shows all again.
 * @param {Element} graph
 */
function makeZoomable(graph) {
  const hint = 'Click a box to zoom in, and again to zoom out.';
  const caption = document.createElement('p');
  caption.textContent = hint;
  graph.before(caption);
  graph.classList.add('zooms');
  const boxes = [...graph.querySelectorAll('svg svg')].map((element) => {
    const start = parseFloat(element.getAttribute('x'));
    return { element, start, end: start + parseFloat(element.getAttribute('width')) };
  });
  const whole = { element: null, start: 0, end: 100 };
  let zoom = whole;
  graph.addEventListener('click', (event) => {
    const clicked = boxes.find(({ element }) => element.contains(event.target));
    zoom = clicked && clicked !== zoom ? clicked : whole;
    caption.textContent = zoom.element?.querySelector('title').textContent ?? hint;
    const place = (/** @type {number} */ at) =>
      100 * Math.min(Math.max((at - zoom.start) / (zoom.end - zoom.start), 0), 1);
    for (const { element, start, end } of boxes) {
      element.setAttribute('x', `${place(start)}%`);
      element.setAttribute('width', `${place(end) - place(start)}%`);
    }
  });
}

document.querySelectorAll('table').forEach(makeSortable);
document.querySelectorAll('.flame').forEach(makeZoomable);
