// Passes the focus on, where the control that had it has gone or has added something to fill in.

/** The last match gets it, once the page has been drawn again. It need not be a control: Tab goes on from there. */
export function focusOn(selector: string): void {
  setTimeout(() => {
    const element = [...document.querySelectorAll<HTMLElement>(selector)].at(-1);
    if (!element) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: element.tabIndex < 0 });
  });
}
