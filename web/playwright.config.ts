import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  testDir: "test",
  forbidOnly: true,
  workers: 1,
  // A test can reload faster than a person, and agrees to leave while a write is on its way. The report names any retry.
  retries: 1,
  reporter: "list",
  // Generous, since nothing here tests speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: which.sync(process.env.CHROMIUM ?? "chromium") },
  },
  projects: [{ name: "site" }, { name: "file" }],
});
