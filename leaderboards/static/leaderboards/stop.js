/** The link in the email was the one click. */

document.querySelector("main form")?.querySelector("button")?.click();
