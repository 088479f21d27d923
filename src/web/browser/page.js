// Passes events to ndview's core, and shows the pixels and words that come back.

/**
 * The functions of exports.h, which all take and give numbers.
 * @typedef {Record<string, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} Core
 */

/**
 * As web/describe.c writes it.
 * @typedef {object} State
 * @property {string} [error]
 * @property {number} frames
 * @property {number} fps
 * @property {number} width Of the picture, in the screen's pixels.
 * @property {number} height
 * @property {number} columns Of the pixels that were drawn for it.
 * @property {number} rows
 * @property {string} background
 * @property {boolean} isFlat
 * @property {number} [unfold]
 * @property {string} counts
 * @property {string} caption
 * @property {{side: string, text: string, level: number, share: number}[]} cuts
 * @property {number} plane
 * @property {number} angle
 * @property {string[]} planes
 * @property {string} style
 * @property {{name: string, fits: boolean}[]} styles
 * @property {string[]} picked
 */

const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 5;
const LEAST_FONT_SIZE = 12;
const TAP_SLACK = 6;

// In milliseconds.
const REST_TIME = 160;
const SETTLING_TIME = 700;
const FIRST_PICTURE_TIME = 500;

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const stage = find("#stage", HTMLElement);
const canvas = find("#picture", HTMLCanvasElement);
const overlay = find("#overlay", HTMLElement);
const picked = find("#picked", HTMLElement);
const controls = find("#controls", HTMLElement);
const playButton = find("#play", HTMLButtonElement);
const frameSlider = find("#frame", HTMLInputElement);
const unfoldSlider = find("#unfold", HTMLInputElement);
const angleSlider = find("#angle", HTMLInputElement);
const planeList = find("#plane", HTMLSelectElement);
const styleList = find("#style", HTMLSelectElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const decoder = new TextDecoder();

/**
 * @param {string} selector
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(selector) {
  const bytes = Uint8Array.from(atob(find(selector, HTMLScriptElement).text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {number} address
 * @returns {string}
 */
function readString(address) {
  const bytes = new Uint8Array(core.memory.buffer, address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * @param {number} address
 * @param {number} length
 * @param {number} size
 * @returns {number}
 */
function measureText(address, length, size) {
  context.font = `${size}px ${font}`;
  return context.measureText(decoder.decode(new Uint8Array(core.memory.buffer, address, length))).width;
}

/** @returns {Promise<Core>} */
async function startCore() {
  // The C library names a few calls on files, which the core never makes.
  const system = new Proxy({}, { get: () => () => 0 });
  const imports = { env: { script_measure_text: measureText }, wasi_snapshot_preview1: system };
  const { instance } = await WebAssembly.instantiate(await unpack("#player"), imports);
  const started = /** @type {Core} */ (instance.exports);
  const exhibit = new Uint8Array(await unpack("#exhibit"));
  started._initialize();
  const address = started.page_allocate(exhibit.length);
  new Uint8Array(started.memory.buffer).set(exhibit, address);
  if (!started.page_start(address, exhibit.length)) throw new Error("the page is damaged");
  return started;
}

const core = await startCore();
const font = readString(core.page_font());

/** @type {State} */
let state;
let frame = -1; // which stands for the still
let isPlaying = false;
let playedAt = 0;
let filmBeganAt = 0;
let movedAt = -Infinity;
let drawnFrame = NaN;
let hasChanged = false;
let isRequested = false;
let restTimer = 0;
let overlayText = "";

/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
let travelled = 0;

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @returns {void}
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @returns {HTMLElement} */
function addCutRow() {
  const cut = controls.querySelectorAll("label.row").length;
  const row = /** @type {HTMLElement} */ (find("label", HTMLElement, find("#cut", HTMLTemplateElement).content).cloneNode(true));
  const slider = find("input", HTMLInputElement, row);
  slider.addEventListener("input", () => takeOver(() => core.page_set_cut(cut, slider.valueAsNumber)));
  return controls.insertBefore(row, find("#unfolding", HTMLElement));
}

/** @returns {void} */
function showCuts() {
  const rows = /** @type {HTMLElement[]} */ ([...controls.querySelectorAll("label.row")]);
  rows.slice(state.cuts.length).forEach((row) => row.remove());
  state.cuts.forEach((cut, index) => {
    const row = rows[index] ?? addCutRow();
    const slider = find("input", HTMLInputElement, row);
    const name = find("span", HTMLElement, row);
    const text = `Cut ${cut.side}`;
    // A name that grew shorter would move the sliders from under the pointer.
    if (text.length < name.textContent.length) name.style.width = `${name.offsetWidth}px`;
    setText(name, text);
    setText(find("output", HTMLElement, row), cut.text);
    slider.setAttribute("aria-valuetext", cut.text);
    slider.dataset.level = String(cut.level);
    // A slider that was put back on the level it snapped to could not be stepped off it.
    if (Math.abs(slider.valueAsNumber - cut.share) > 0.008) slider.valueAsNumber = cut.share;
  });
}

/** @returns {void} */
function showControls() {
  showCuts();
  setText(playButton, isPlaying ? "Pause" : "Play");
  setText(find("#counts", HTMLElement), state.counts);
  setText(picked, state.picked.join("\n"));
  frameSlider.valueAsNumber = Math.max(Math.floor(frame), 0);
  unfoldSlider.valueAsNumber = state.unfold ?? 0;
  angleSlider.valueAsNumber = state.angle;
  planeList.selectedIndex = state.plane;
  styleList.value = state.style;
  canvas.setAttribute("aria-label", [document.title, state.counts, state.caption].filter(Boolean).join(". "));
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {void}
 */
function showPicture(width, height) {
  if (canvas.width !== state.columns || canvas.height !== state.rows) {
    canvas.width = state.columns;
    canvas.height = state.rows;
  }
  canvas.style.width = `${(100 * state.width) / width}%`;
  canvas.style.height = `${(100 * state.height) / height}%`;
  stage.style.background = state.background;
  const pixels = new Uint8ClampedArray(core.memory.buffer, core.page_pixels(), 4 * state.columns * state.rows);
  context.putImageData(new ImageData(pixels, state.columns), 0, 0);
  // The core writes this SVG, and has escaped every text in it.
  const text = readString(core.page_overlay());
  if (text !== overlayText) overlay.innerHTML = overlayText = text;
}

/** @returns {void} */
function draw() {
  const start = performance.now();
  const isMoving = isPlaying || start - movedAt < REST_TIME;
  const box = stage.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  const settling = isPlaying ? Math.min((start - filmBeganAt) / SETTLING_TIME, 1) : 1;
  const answer = core.page_draw(width, height, LEAST_FONT_SIZE * devicePixelRatio, Math.floor(frame), settling, Number(isMoving));
  /** @type {State} */
  const drawn = JSON.parse(readString(answer));
  hasChanged = false;
  drawnFrame = Math.floor(frame);
  if (drawn.error) {
    setText(picked, drawn.error);
    return;
  }
  state = drawn;
  showPicture(width, height);
  showControls();
  performance.measure("draw", { start });
  performance.clearMeasures("draw");
  clearTimeout(restTimer);
  if (isMoving) {
    core.page_took((performance.now() - start) / 1000);
    restTimer = setTimeout(redraw, REST_TIME + 20);
  }
}

/**
 * @param {number} now
 * @returns {void}
 */
function tick(now) {
  isRequested = false;
  if (isPlaying) {
    // After the page has been out of sight, it goes on from where it was.
    frame = (frame + (Math.min(Math.max(now - playedAt, 0), 250) / 1000) * state.fps) % state.frames;
    playedAt = now;
    requestTick();
  }
  if (hasChanged || Math.floor(frame) !== drawnFrame) draw();
}

/** @returns {void} */
function requestTick() {
  if (!isRequested) requestAnimationFrame(tick);
  isRequested = true;
}

/** @returns {void} */
function redraw() {
  hasChanged = true;
  requestTick();
}

/**
 * @param {() => unknown} change
 * @returns {void}
 */
function move(change) {
  change();
  movedAt = performance.now();
  redraw();
}

/**
 * For what the animation may also be moving.
 * @param {() => unknown} change
 * @returns {void}
 */
function takeOver(change) {
  play(false);
  move(change);
}

/**
 * @param {boolean} plays
 * @returns {void}
 */
function play(plays) {
  clearTimeout(startTimer);
  isPlaying = plays && state.frames > 0;
  playedAt = performance.now();
  if (isPlaying) core.page_follow();
  if (isPlaying && frame < 0) {
    frame = 0;
    filmBeganAt = playedAt;
  }
  redraw();
}

/** @returns {void} */
function reset() {
  core.page_reset();
  frame = -1;
  play(false);
}

/**
 * @param {number} right In degrees.
 * @param {number} down
 * @param {boolean} isHigher
 * @returns {void}
 */
function turn(right, down, isHigher) {
  move(() => (isHigher || state.isFlat ? core.page_twist : core.page_orbit)(-right, down));
}

/** @returns {{x: number, y: number, spread: number}} */
function findGrip() {
  const [first, second = first] = pointers.values();
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread: Math.hypot(first.x - second.x, first.y - second.y) };
}

/**
 * @param {PointerEvent} event
 * @returns {void}
 */
function drag(event) {
  if (!pointers.has(event.pointerId)) return;
  const before = findGrip();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = findGrip();
  travelled += Math.hypot(after.x - before.x, after.y - before.y);
  if (travelled < TAP_SLACK) return;
  const isHigher = pointers.size > 1 || event.buttons > 1 || event.shiftKey || event.ctrlKey;
  turn((after.x - before.x) * DEGREES_PER_PIXEL, (after.y - before.y) * DEGREES_PER_PIXEL, isHigher);
  if (before.spread > 0 && after.spread > 0) core.page_zoom(after.spread / before.spread);
}

/**
 * @param {number} x From the picture's corner, in the page's pixels.
 * @param {number} y
 * @param {number} reach
 * @returns {void}
 */
function pick(x, y, reach) {
  core.page_pick(x * devicePixelRatio, y * devicePixelRatio, reach * devicePixelRatio);
  redraw();
}

/**
 * @param {PointerEvent} event
 * @returns {void}
 */
function release(event) {
  if (!pointers.delete(event.pointerId) || event.type !== "pointerup" || travelled >= TAP_SLACK) return;
  const box = stage.getBoundingClientRect();
  pick(event.clientX - box.left, event.clientY - box.top, event.pointerType === "touch" ? 12 : 6);
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function press(event) {
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => turn(-DEGREES_PER_KEY, 0, event.shiftKey),
    ArrowRight: () => turn(DEGREES_PER_KEY, 0, event.shiftKey),
    ArrowUp: () => turn(0, -DEGREES_PER_KEY, event.shiftKey),
    ArrowDown: () => turn(0, DEGREES_PER_KEY, event.shiftKey),
    "+": () => move(() => core.page_zoom(1.12)),
    "=": () => move(() => core.page_zoom(1.12)),
    "-": () => move(() => core.page_zoom(1 / 1.12)),
    " ": () => play(!isPlaying),
    Enter: () => pick(canvas.clientWidth / 2, canvas.clientHeight / 2, 12),
    Escape: () => pick(-1e6, -1e6, 1),
    Home: reset,
  };
  if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[event.key]();
}

/** @returns {void} */
function listenToStage() {
  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  stage.addEventListener("pointermove", drag);
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("keydown", press);
  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in far smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 8 : 1);
    move(() => core.page_zoom(Math.exp(-Math.max(Math.min(pixels, 200), -200) / 900)));
  };
  stage.addEventListener("wheel", zoom, { passive: false });
  new ResizeObserver(redraw).observe(stage);
  addEventListener("resize", redraw);
}

/** @returns {void} */
function listenToControls() {
  playButton.addEventListener("click", () => play(!isPlaying));
  find("#reset", HTMLButtonElement).addEventListener("click", reset);
  frameSlider.addEventListener("input", () => {
    frame = frameSlider.valueAsNumber;
    takeOver(core.page_follow);
  });
  unfoldSlider.addEventListener("input", () => takeOver(() => core.page_set_unfold(unfoldSlider.valueAsNumber)));
  angleSlider.addEventListener("input", () => move(() => core.page_set_angle(angleSlider.valueAsNumber)));
  planeList.addEventListener("input", () => move(() => core.page_set_plane(planeList.selectedIndex)));
  styleList.addEventListener("input", () => move(() => core.page_set_style(styleList.selectedIndex)));
}

/** @returns {void} */
function fillControls() {
  for (const name of state.planes) planeList.add(new Option(name));
  for (const style of state.styles) styleList.add(Object.assign(new Option(style.name), { disabled: !style.fits }));
  frameSlider.max = String(Math.max(state.frames - 1, 0));
  find("#time", HTMLElement).hidden = state.frames === 0;
  find("#unfolding", HTMLElement).hidden = state.unfold === undefined;
  find("#turning", HTMLElement).hidden = state.planes.length === 0;
  const hasHigherAxis = state.planes.length > 3;
  const hint = matchMedia("(pointer: coarse)").matches
    ? `Drag to orbit. ${hasHigherAxis ? "Two fingers turn and zoom" : "Pinch to zoom"}. Tap to name.`
    : `Drag to orbit${hasHigherAxis ? "; with Shift, through a higher axis" : ""}. Click to name.`;
  setText(find("#hint", HTMLElement), hint);
}

// The first drawing says which controls there are, and those how much room is left for the second.
draw();
fillControls();
controls.hidden = canvas.hidden = false;
draw();
find("#still", HTMLImageElement).hidden = true;
stage.classList.add("live");
listenToStage();
listenToControls();
const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const startTimer = setTimeout(() => isCalm || play(true), FIRST_PICTURE_TIME);
