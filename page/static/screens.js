// Going from one screen to another. The address names a puzzle by its id, or else the first screen.

export const router = { show: async () => {} };

/** Returns once it is shown. With no id, the same one is shown anew. @param {string} [id] */
export function go(id) {
  if (id && location.hash.slice(1) !== id) history.pushState(null, "", `#${id}`);
  return router.show();
}
