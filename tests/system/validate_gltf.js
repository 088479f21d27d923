// Prints the report of Khronos's validator on each file named, as a line of JSON.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  console.log(JSON.stringify(await validator.validateBytes(new Uint8Array(readFileSync(path)))));
}
