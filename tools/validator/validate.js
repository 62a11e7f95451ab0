// Prints the Khronos validator's errors and warnings for each file, one to a line.
const fs = require("fs");
const validator = require("gltf-validator");

async function main(paths) {
  for (const path of paths) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), { maxIssues: 0 });
    for (const { severity, code, pointer, message } of report.issues.messages) {
      if (severity < 2) console.log(`${["error", "warning"][severity]} ${code} ${path}#${pointer}: ${message}`);
    }
  }
}

main(process.argv.slice(2)).catch((cause) => {
  console.error(cause);
  process.exitCode = 1;
});
