// Prints what Khronos's validator finds in a .glb, and fails if that is any error or warning.
const validator = require("../build/tools/node_modules/gltf-validator");

validator.validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[2]))).then(({issues}) => {
    console.log(JSON.stringify(issues, null, 1));
    process.exitCode = issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
});
