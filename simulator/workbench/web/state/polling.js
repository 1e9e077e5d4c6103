// Follows the folder, so that a change on disk or in another tab shows here too.

import { isSaving, reopen, send, shownFiles, typing } from "./documents.js";
import { call } from "./server.js";
import { store, update } from "./store.js";

const [BUSY, IDLE] = [250, 1000]; // milliseconds
let latest = 0;

export const isUnderWay = (job) => ["waiting", "running"].includes(job.state);

export async function refresh() {
  const [about, own] = [store.route.file ?? null, ++latest];
  const shown = shownFiles().filter((name) => store.docs[name]?.version);
  const { files, versions, answers } = await call("state", { about, shown });
  if (own !== latest || about !== (store.route.file ?? null)) return;
  const isNew = JSON.stringify(files) !== JSON.stringify(store.files);
  if (isNew || JSON.stringify(answers) !== JSON.stringify(store.answers)) update({ files, answers });
  send();
  // With an edit on its way, the server is left to find the conflict.
  if (isSaving() || typing.size || store.conflict) return;
  // A fight's places and mistakes follow from its roster and its ruleset too.
  for (const name of shown) if (isNew || versions[name] !== store.docs[name].version) reopen(name);
}

export async function keepFresh() {
  addEventListener("hashchange", () => refresh().catch(() => {}));
  for (;;) {
    if (!document.hidden || !store.files) await refresh().catch(() => update({ files: store.files ?? [] }));
    await new Promise((resume) => setTimeout(resume, store.answers.some(isUnderWay) ? BUSY : IDLE));
  }
}
