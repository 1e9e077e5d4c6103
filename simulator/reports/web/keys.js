// Sends each key to the viewer that has the focus or else is most in view, so that none must be clicked first.

const SCROLLING = [" ", "ArrowUp", "ArrowDown", "Home", "End"];
const keysOf = new WeakMap();

function shareInView(section) {
  const { top, bottom, height } = section.getBoundingClientRect();
  return height && (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
}

// Whether the focused control has a use of its own for this key.
function isTaken({ key, target }) {
  if (target.closest(".viewer .log, .viewer .hulls")) return key !== " " && SCROLLING.includes(key);
  if (target.closest("button, summary")) return key === " ";
  return target.closest("input, select, textarea, dialog") && !target.closest(".viewer");
}

function dispatch(press) {
  if (press.defaultPrevented || press.altKey || press.ctrlKey || press.metaKey || isTaken(press)) return;
  const own = press.target.closest(".viewer:not(.helm)");
  const section = own ?? [...document.querySelectorAll(".viewer")].sort((a, b) => shareInView(b) - shareInView(a))[0];
  const action = keysOf.get(section)?.[press.key];
  const leastInView = SCROLLING.includes(press.key) ? 0.5 : 0;
  if (!action || !(own || shareInView(section) > leastInView)) return;
  press.preventDefault();
  action();
}

export function bindKeys(section, keys) {
  keysOf.set(section, keys);
  addEventListener("keydown", dispatch); // a listener is added only once
}
