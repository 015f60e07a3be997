// Takes the picture at the top of the README.

import { blankTab, launch, open } from "../tests/browser";
import { inProject } from "./paths";

const browser = await launch();
const page = await open(await blankTab(browser, { viewport: { width: 1440, height: 860 } }));
await page.locator(".verdict p").waitFor();
await page.screenshot({ path: process.argv[2] ?? inProject("docs/workbench.png") });
await browser.close();
