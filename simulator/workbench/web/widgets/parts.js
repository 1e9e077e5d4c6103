// Small pieces that several screens use.

import { html, useId, useLayoutEffect, useRef, useState } from "./ui.js";

export function Dialog({ title, onClose, children }) {
  const [dialog, id] = [useRef(), useId()];
  useLayoutEffect(() => {
    const [opener, own] = [document.activeElement, dialog.current];
    own.showModal();
    return () => {
      own.close();
      opener?.focus();
    };
  }, []);
  const cancel = (event) => {
    if (event.target !== dialog.current) return; // a file chooser's cancel rises to here too
    event.preventDefault();
    onClose?.();
  };
  return html`
    <dialog ref=${dialog} aria-labelledby=${id} onCancel=${cancel}>
      <header>
        <h2 id=${id}>${title}</h2>
        ${onClose && html`<button type="button" class="quiet" onClick=${onClose}>Close</button>`}
      </header>
      ${children}
    </dialog>`;
}

export function Command({ line }) {
  const [copied, setCopied] = useState();
  const copy = () => navigator.clipboard.writeText(line).then(() => setCopied(line));
  return html`
    <div class="command">
      <code title="Repeats this, when typed in the workbench's folder">${line}</code>
      <button type="button" class="quiet" onClick=${copy}>${copied === line ? "Copied" : "Copy"}</button>
    </div>`;
}

export function Progress({ label, share }) {
  return html`<label class="progress"><span>${label}…</span><progress ...${share === null ? {} : { value: share }} key=${share === null} /></label>`;
}

const DOUBLE_CLICK = 450; // milliseconds
let lastRemoved = -DOUBLE_CLICK;

// The second click of a double-click would land on the next one's button, which has moved up.
export function RemoveButton({ what, onClick, disabled }) {
  const remove = ({ timeStamp }) => {
    if (timeStamp - lastRemoved > DOUBLE_CLICK) onClick();
    lastRemoved = timeStamp;
  };
  return html`<button type="button" class="quiet remove" aria-label=${`Remove ${what}`} disabled=${disabled}
    onClick=${remove}>Remove</button>`;
}

export const AddButton = ({ onClick, children }) =>
  html`<button type="button" class="add" onClick=${onClick}>${children}</button>`;

// Takes a file that is dropped anywhere on what it holds.
export function DropZone({ onFile, children }) {
  const drop = (drag) => {
    if (!drag.dataTransfer.files.length) return;
    drag.preventDefault();
    drag.stopPropagation();
    onFile(drag.dataTransfer.files[0]);
  };
  return html`<div class="drop-zone" onDrop=${drop}>${children}</div>`;
}

export const countOf = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
