// The address after the # names a file, a tab of its screen, and one item on that tab.

export function routeNow() {
  const { file, tab, item } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { file, tab, item };
}

export function linkTo(file, tab, item) {
  return `#${new URLSearchParams(Object.entries({ file, tab, item }).filter(([, part]) => part !== undefined))}`;
}

export function go(...place) {
  location.hash = linkTo(...place);
}
