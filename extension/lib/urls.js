/** A URL without its place in the page. A hash route names a page, and stays. @param {string} url */
export const pageOf = (url) => url.replace(/#(?![/!]).*/, "");

/** The permission that covers one address. @param {string} url */
export const originPattern = (url) => `${new URL(url).origin}/*`;

/** @param {string} url */
export const permitted = (url) => chrome.permissions.contains({ origins: [originPattern(url)] });
