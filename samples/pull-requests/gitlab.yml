# Add this to .gitlab-ci.yml, and set the image and the test command. The image needs coppice on its PATH.
# GitLab keeps the caches of protected branches apart: `unprotect` lets merge requests read this one.
test:
  image: $CI_REGISTRY_IMAGE/maven-with-coppice
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables:
        BASELINE_POLICY: pull-push
        COPPICE_OPTIONS: --all
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      variables:
        BASELINE_POLICY: pull
        COPPICE_OPTIONS: ""
  cache:
    key: coppice-baseline
    paths: [.coppice/baseline]
    policy: $BASELINE_POLICY
    unprotect: true
    when: always # after a failure too, so that the failing tests stay due
  script:
    - coppice test $COPPICE_OPTIONS -- mvn -B verify
