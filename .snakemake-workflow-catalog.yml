usage:
  mandatory-flags:
    desc: The workflow imports its own library, so first install this repository with pip.
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
