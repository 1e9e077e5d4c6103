// A ship's new name, which every fight that sails her must follow.

import { renaming, whyNotCalled } from "../fight/names.js";
import { edit, receive } from "../state/documents.js";
import { filesOf, shipNames } from "../state/fleet.js";
import { foundFrom, isAmong } from "../state/paths.js";
import { setting } from "../state/scopes.js";
import { call } from "../state/server.js";
import { store, telling } from "../state/store.js";

// The keys of her Name field.
export function nameField({ doc, block }, scope) {
  const users = filesOf("fight").filter(
    (fight) => fight.name === doc.name || (fight.roster && foundFrom(fight.name, fight.roster) === doc.name),
  );
  const taken = [...shipNames(doc.data), ...users.flatMap((fight) => [...fight.ships, ...fight.sailing])];
  const others = users.filter(
    (fight) => fight.name !== doc.name && isAmong(block.name, fight.sailing) && !isAmong(block.name, fight.ships),
  );
  const rename = async (name) => {
    // All are edited in one action, so that one Undo takes it back.
    for (const fight of others.filter((own) => own.name !== store.route.file))
      receive(await call("open", { name: fight.name }));
    scope.edit([...renaming(doc.data, "ship", block.name, name), setting(scope, "name", name)]);
    for (const fight of others) edit(fight.name, renaming(store.docs[fight.name].data, "ship", block.name, name));
  };
  return { onValue: telling(rename), whyNot: (name) => whyNotCalled(name, block.name, taken) };
}
