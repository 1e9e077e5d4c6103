// What surrounds every screen: the top bar, notices, and the question when a file has changed elsewhere.

import { isSaving, keepMine, shownFiles, takeSaved } from "../state/documents.js";
import { titleOf } from "../state/paths.js";
import { store, telling, update } from "../state/store.js";
import { canStep, takeStep } from "../state/undo.js";
import { Dialog } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";

addEventListener("keydown", (press) => {
  const isInText = press.target.matches("input[type=text], textarea");
  if (press.key?.toLowerCase() !== "z" || !(press.ctrlKey || press.metaKey) || isInText) return;
  press.preventDefault();
  takeStep(!press.shiftKey);
});

function savingWords() {
  if (isSaving()) return store.isCutOff || store.conflict ? "Not saved" : "Saving…";
  return shownFiles().some((name) => store.docs[name]?.is_draft) ? "Not saved" : "Saved";
}

export function TopBar() {
  const { file } = store.route;
  document.title = file ? `${titleOf(file)} · navalsim` : "navalsim";
  return html`
    <header class="top-bar">
      <a href="#" class="brand" title="All files">
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M13 2v13h8zM11 6v9H5zM2 17h20l-4 5H6z" /></svg>
        navalsim
      </a>
      <span class="folder">${store.catalogue?.folder}</span>
      ${
        file &&
        html`
        <span class="saving" role="status">${savingWords()}</span>
        <button type="button" disabled=${!canStep(true)} onClick=${() => takeStep(true)}>Undo</button>
        <button type="button" disabled=${!canStep(false)} onClick=${() => takeStep(false)}>Redo</button>`
      }
    </header>`;
}

export function Notices() {
  const { toast, isCutOff } = store;
  const close = () => update({ toast: null });
  return html`
    <div class="notices" aria-live="polite">
      ${isCutOff && html`<p class="toast">The workbench has stopped. Run navalsim serve again, and open its new address.</p>`}
      ${
        toast &&
        html`
        <p class="toast">
          <span>${toast.words}</span>
          <button type="button" aria-label="Dismiss" onClick=${close}>×</button>
        </p>`
      }
    </div>`;
}

export function ConflictDialog({ name }) {
  return html`
    <${Dialog} title="This file has changed elsewhere">
      <p><strong>${name}</strong> was changed on disk or in another tab, so your last edit here has not been saved.</p>
      <div class="buttons">
        <button type="button" class="primary" onClick=${telling(() => takeSaved(name))}>Use the other version</button>
        <button type="button" onClick=${() => keepMine(name)}>Replace it with mine</button>
      </div>
      <p class="help">If you replace it, Undo brings the other version back.</p>
    <//>`;
}
