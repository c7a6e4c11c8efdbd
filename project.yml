title: en-absa
description: Aspect-based sentiment analysis, from public data to installable pipelines.

# Override any of these on the command line: spacy project run all . --vars.seed 1
vars:
  dataset: m1/laptop14
  backbone: sentence-transformers/all-MiniLM-L6-v2
  # The span extractor's: auto, or some of terms,categories,reviews
  tasks: auto
  iim_epochs: 10
  span_epochs: 4
  seed: 0
  gpu: -1
  # A folder laid out like assets/, to use in place of the addresses below
  data_dir: ""
  # The paper workflow's. Its small encoder is `backbone`.
  base_backbone: FacebookAI/roberta-base
  paper_backbone: google-bert/bert-base-uncased
  # Steps of 2,048 wordpieces
  post_train_steps: 63
  # Seeds of each run (the ablations have at least three), and Twitter folds
  seeds: 1
  folds: 1
  # A regular expression for the names of the runs to do, and how many to do at once
  only: ""
  jobs: 1
  # Scales every run's training steps
  effort: 1
  # The release workflow's: its config, and the teachers in it to use, with commas between them, or none
  release_config: configs/release.toml
  teachers: base
  # For import-labels: a directory laid out like data/domains, with the text of each sentence
  labels_dir: ""

workflows:
  all:
    - check
    - fetch
    - convert
    - train-iim
    - evaluate-iim
    - package-iim
    - train-span
    - evaluate-span
    - package-span
    - scores
  span:
    - check-span
    - fetch
    - convert
    - train-span
    - evaluate-span
    - scores-span
  paper:
    - fetch-paper
    - convert-paper
    - prepare-corpus
    - post-train
    - train-paper
    - scores-paper
  release:
    - prepare-corpus
    - train-teachers
    - generate-soft-labels
    - distill
    - export-release
    - evaluate-release

# A script holds no variable: scripts/variables.py says why. A command with no outputs always starts, and
# the long ones then compare their own config and inputs with those of their last run.
commands:
  - name: check
    help: Stop now if the data or this machine cannot train both components
    script:
      - python -m scripts check iim span_extractor

  - name: check-span
    help: The same for the span extractor alone
    script:
      - python -m scripts check span_extractor

  - name: fetch
    help: Fetch the data set's files and verify their checksums
    script:
      - python -m scripts fetch

  - name: convert
    help: Convert the data set to DocBins
    script:
      - python -m scripts convert
    deps:
      - assets
    outputs:
      - corpus/${vars.dataset}

  - name: train-iim
    help: Train the IIM tagger
    script:
      - python -m scripts train iim

  - name: evaluate-iim
    help: Score it on the test split
    script:
      - python -m scripts evaluate iim
    deps:
      - training/${vars.dataset}/iim/model-best
      - corpus/${vars.dataset}
    outputs:
      - training/${vars.dataset}/iim/scores.json

  - name: package-iim
    help: Build the wheel en_absa_iim
    script:
      - python -m scripts package iim
    deps:
      - training/${vars.dataset}/iim/model-best
    outputs:
      - packages/en_absa_iim

  - name: train-span
    help: Train the span extractor
    script:
      - python -m scripts train span_extractor

  - name: evaluate-span
    help: Score it on the test split
    script:
      - python -m scripts evaluate span_extractor
    deps:
      - training/${vars.dataset}/span_extractor/model-best
      - corpus/${vars.dataset}
    outputs:
      - training/${vars.dataset}/span_extractor/scores.json

  - name: package-span
    help: Build the wheel en_absa_span
    script:
      - python -m scripts package span_extractor
    deps:
      - training/${vars.dataset}/span_extractor/model-best
    outputs:
      - packages/en_absa_span

  - name: scores
    help: Print both components' scores, and add them to metrics/results.jsonl
    script:
      - python -m scripts scores iim span_extractor

  - name: scores-span
    help: The same for the span extractor alone
    script:
      - python -m scripts scores span_extractor

  - name: fetch-paper
    help: Fetch and verify the papers' data sets
    script:
      - python -m scripts fetch-paper

  - name: convert-paper
    help: Convert them to DocBins
    script:
      - python -m scripts convert-paper

  - name: post-train
    help: Train the base-size encoder further on review text, for iim-ptr
    script:
      - python -m scripts post-train

  - name: train-paper
    help: Train and score each run of the papers' tables that is not done yet
    script:
      - python -m scripts train-paper

  - name: scores-paper
    help: Add the finished runs' scores to metrics/results.jsonl and the docs
    script:
      - python -m scripts scores-paper

  - name: prepare-corpus
    help: Fetch and convert every set that en_absa is trained or scored on, and filter out the tests
    script:
      - python -m scripts prepare-corpus

  - name: train-teachers
    help: Train the selected teachers on the gold data
    script:
      - python -m scripts train-teachers

  - name: generate-soft-labels
    help: Save the teachers' probabilities on unlabelled sentences
    script:
      - python -m scripts generate-soft-labels

  - name: distill
    help: Train and prune the student on gold data, and then train it on soft labels
    script:
      - python -m scripts distill

  - name: export-release
    help: Export the student to int8, calibrate it, and replace en_absa if its dev scores hold
    script:
      - python -m scripts export-release

  - name: evaluate-release
    help: Score en_absa on the tests, into metrics/results.jsonl
    script:
      - python -m scripts evaluate-release

  - name: package-lg
    help: Export, score and package the teacher that is best on dev data, as the wheel en_absa_lg
    script:
      - python -m scripts package-lg

  - name: import-labels
    help: Convert labelled sentences to the stand-off form of data/domains
    script:
      - python -m scripts import-labels

assets:
  - dest: assets/semeval14/Laptop_Train_v2.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptop_Train_v2.xml
    checksum: "caa69466ecf7b52321b056d1ebbfa726"
  - dest: assets/semeval14/Laptops_Test_Gold.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptops_Test_Gold.xml
    checksum: "dc2317ed5d4316555a66094aa9e4614b"
  - dest: assets/semeval14/Restaurants_Test_Gold.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Test_Gold.xml
    checksum: "fd54bef11744ea164ec09df63eff0734"
  - dest: assets/semeval14/Restaurants_Train_v2.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Train_v2.xml
    checksum: "3ff69b7e88170c37f3bed0434048c1e3"
  - dest: assets/semeval15/ABSA-15_Laptops_Train_Data.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2015-Task-12-LAPT/origin/ABSA15_LaptopsTrain/ABSA-15_Laptops_Train_Data.xml
    checksum: "9045aa33014cc15c19f3ed4e0259c7f9"
  - dest: assets/semeval15/ABSA15_Laptops_Test.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2015-Task-12-LAPT/origin/ABSA15_Laptops_Test.xml
    checksum: "f3a31048957efe22bbb952c12479baec"
  - dest: assets/semeval15/ABSA-15_Restaurants_Train_Final.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2015-Task-12-REST/origin/ABSA15_RestaurantsTrain/ABSA-15_Restaurants_Train_Final.xml
    checksum: "32f3b135d1cd15459f490fc59a9ed5c1"
  - dest: assets/semeval15/ABSA15_Restaurants_Test.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2015-Task-12-REST/origin/ABSA15_Restaurants_Test.xml
    checksum: "94e14c32fed565d2d12482aa922002f6"
  - dest: assets/semeval16/ABSA16_Laptops_Train_SB1_v2.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-LAPT-SB1/origin/ABSA16_Laptops_Train_SB1_v2.xml
    checksum: "b51abebd494dc5e796d516c6317c4d3e"
  - dest: assets/semeval16/EN_LAPT_SB1_TEST_.xml.gold
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-LAPT-SB1/origin/EN_LAPT_SB1_TEST_.xml.gold
    checksum: "b712fe56b186d6fca15e72fab0edccd4"
  - dest: assets/semeval16/ABSA16_Laptops_Train_English_SB2.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-LAPT-SB2/origin/ABSA16_Laptops_Train_English_SB2.xml
    checksum: "b5edbbccd3a69f5526d547585581476e"
  - dest: assets/semeval16/EN_LAPT_SB2_TEST.xml.gold
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-LAPT-SB2/origin/EN_LAPT_SB2_TEST.xml.gold
    checksum: "3120cea6061f180e3ae9408ea8f93d1a"
  - dest: assets/semeval16/ABSA16_Restaurants_Train_SB1_v2.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-REST-SB1/origin/ABSA16_Restaurants_Train_SB1_v2.xml
    checksum: "4594cfd2cd2f9bffa231e558f518e2fd"
  - dest: assets/semeval16/EN_REST_SB1_TEST.xml.gold
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-REST-SB1/origin/EN_REST_SB1_TEST.xml.gold
    checksum: "6a31ce1b5920ec4d9cb295e411771c29"
  - dest: assets/semeval16/ABSA16_Restaurants_Train_English_SB2.xml
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-REST-SB2/origin/ABSA16_Restaurants_Train_English_SB2.xml
    checksum: "419401f766ea7a58424a2124ae5f56bf"
  - dest: assets/semeval16/EN_REST_SB2_TEST.xml.gold
    url: https://raw.githubusercontent.com/l294265421/ACSA/7620609ac002e4e0e6b81110efe3b688a2b7f8a2/datasets/SemEval-2016-Task-5-REST-SB2/origin/EN_REST_SB2_TEST.xml.gold
    checksum: "3e6bee9df5ad9549bb47577d039315d1"
  - dest: assets/m1/laptop14/dev.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/laptop14/dev.txt
    checksum: "d510ff2dbd2978e3981b462c68c01deb"
  - dest: assets/m1/laptop14/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/laptop14/test.txt
    checksum: "5bac166c6801aa9f9f95933347ab8764"
  - dest: assets/m1/laptop14/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/laptop14/train.txt
    checksum: "9fa05861a296bef454cb0545016fd86c"
  - dest: assets/m1/rest14/dev.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest14/dev.txt
    checksum: "3d99e121e7adc7658d22559c83bd740e"
  - dest: assets/m1/rest14/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest14/test.txt
    checksum: "b7eb0e200c7f9f29ae1ffe9cb508911f"
  - dest: assets/m1/rest14/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest14/train.txt
    checksum: "cf20f7d2d3029d3fbdc827a601951138"
  - dest: assets/m1/rest15/dev.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest15/dev.txt
    checksum: "c371204c627982f0c29de1b11c0a6ea7"
  - dest: assets/m1/rest15/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest15/test.txt
    checksum: "2eafe5dbe8b5f828cb433f1b9a3a73a1"
  - dest: assets/m1/rest15/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest15/train.txt
    checksum: "5d9eb4881c48edd684cad8409248fde6"
  - dest: assets/m1/rest16/dev.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest16/dev.txt
    checksum: "fd60f1ac0c8fb874f7506235b8ec2f9f"
  - dest: assets/m1/rest16/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest16/test.txt
    checksum: "3e52d5ac9b534bfe672f4df81885e21b"
  - dest: assets/m1/rest16/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/238174b4c22d58e91ba8634c339ebc04702ecb9e/data/rest16/train.txt
    checksum: "37c455c25ffd1b3788abbcb1920fa4f5"
  - dest: assets/m1/rest_total/dev.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/2a3a6eb8a9a4f4ac72ace17f2f73aa8aed61c47f/data/rest_total/dev.txt
    checksum: "50405a1bcff4a98de3b2321ce0b219dc"
  - dest: assets/m1/rest_total/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/2a3a6eb8a9a4f4ac72ace17f2f73aa8aed61c47f/data/rest_total/test.txt
    checksum: "653a4ea2489365df7b3878254f1139df"
  - dest: assets/m1/rest_total/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/BERT-E2E-ABSA/2a3a6eb8a9a4f4ac72ace17f2f73aa8aed61c47f/data/rest_total/train.txt
    checksum: "baf63170425a7e001b5b195e7c98d73d"
  - dest: assets/m1/twitter10/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter10_test.txt
    checksum: "54d37267a636a454108e8e38bd41c9db"
  - dest: assets/m1/twitter10/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter10_train.txt
    checksum: "190987167a984ec38b5c471aaf2c363c"
  - dest: assets/m1/twitter1/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter1_test.txt
    checksum: "e30c1f7bb821bffe2434e5179e0fe78c"
  - dest: assets/m1/twitter1/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter1_train.txt
    checksum: "cda0e486cad2f7bd0f184cd17d87e781"
  - dest: assets/m1/twitter2/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter2_test.txt
    checksum: "f5dc035e7e4974aa77f34e72d7643811"
  - dest: assets/m1/twitter2/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter2_train.txt
    checksum: "bbaf823644f1e8647e0eb574fa361cca"
  - dest: assets/m1/twitter3/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter3_test.txt
    checksum: "926fc1e80059957bb814c89cb2fd5228"
  - dest: assets/m1/twitter3/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter3_train.txt
    checksum: "63dcf34eb49b9ffc17dcefd2546ebee5"
  - dest: assets/m1/twitter4/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter4_test.txt
    checksum: "959bfeb7467fbcf307fb114d57131064"
  - dest: assets/m1/twitter4/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter4_train.txt
    checksum: "2b1a447bc4bcecab6ea46021ec0cfe60"
  - dest: assets/m1/twitter5/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter5_test.txt
    checksum: "ff9df351ea3311b5a69dba9c27d366d1"
  - dest: assets/m1/twitter5/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter5_train.txt
    checksum: "407760f3b4045b311677fcc125c4582c"
  - dest: assets/m1/twitter6/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter6_test.txt
    checksum: "c10610dc8980a421b506711da430db61"
  - dest: assets/m1/twitter6/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter6_train.txt
    checksum: "aeb2c88d41d54765a1912510400c1e28"
  - dest: assets/m1/twitter7/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter7_test.txt
    checksum: "fd7eb96dd900a8a5e4690a0f9a9fa20c"
  - dest: assets/m1/twitter7/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter7_train.txt
    checksum: "e79ee3ccc207c7299daabe50afb80f86"
  - dest: assets/m1/twitter8/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter8_test.txt
    checksum: "df699fc281d5c440f39ff965fdfeb12d"
  - dest: assets/m1/twitter8/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter8_train.txt
    checksum: "c036fc0fa217d3d62faf4f1eed201224"
  - dest: assets/m1/twitter9/test.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter9_test.txt
    checksum: "7375768a13b137921b62a57df2d97fdc"
  - dest: assets/m1/twitter9/train.txt
    url: https://raw.githubusercontent.com/lixin4ever/E2E-TBSA/7e538ab487fbf8ab426c9ea7a5ccbc0a34174222/data/twitter9_train.txt
    checksum: "096801a12115e4289881982ac5a2deed"
  - dest: assets/m2/lap14/dev/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/dev/opinion.txt
    checksum: "b22742c7996cec404b890fd88820d535"
  - dest: assets/m2/lap14/dev/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/dev/sentence.txt
    checksum: "4b69e06b9931345543530e6c2036316a"
  - dest: assets/m2/lap14/dev/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/dev/target.txt
    checksum: "182ec18bf0f1ce61d2ce60a938786db1"
  - dest: assets/m2/lap14/dev/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/dev/target_polarity.txt
    checksum: "daec6ee853179784d853512428de9c7d"
  - dest: assets/m2/lap14/test/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/test/opinion.txt
    checksum: "53a8578b125d1a3fa3510eeef7d9dc1d"
  - dest: assets/m2/lap14/test/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/test/sentence.txt
    checksum: "99eefed00dc9445838bbcbef1b44595a"
  - dest: assets/m2/lap14/test/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/test/target.txt
    checksum: "33bb48f555e4d8aa91b398f8eebb404e"
  - dest: assets/m2/lap14/test/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/test/target_polarity.txt
    checksum: "52d01e463d15957a192e3d9d2e3493d4"
  - dest: assets/m2/lap14/train/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/train/opinion.txt
    checksum: "40f75bad5be725a81740d9ca39ae4593"
  - dest: assets/m2/lap14/train/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/train/sentence.txt
    checksum: "fa893df7143e95b73c6e17ba88063ac3"
  - dest: assets/m2/lap14/train/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/train/target.txt
    checksum: "1110e6f7584d1b83fb277ace2c9d41fd"
  - dest: assets/m2/lap14/train/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/lap14/train/target_polarity.txt
    checksum: "75776ccf3b7d3c1c5477e4fa96c218b0"
  - dest: assets/m2/res14/dev/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/dev/opinion.txt
    checksum: "e2f266ad1f1b469aded457269634c2d0"
  - dest: assets/m2/res14/dev/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/dev/sentence.txt
    checksum: "f27afcd2c055c71f9cd4f2ebf1513df7"
  - dest: assets/m2/res14/dev/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/dev/target.txt
    checksum: "d0df6075d4e23aa428aa19df5ca96ad8"
  - dest: assets/m2/res14/dev/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/dev/target_polarity.txt
    checksum: "2da7ed1191f32dde82e1d499fc1c2436"
  - dest: assets/m2/res14/test/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/test/opinion.txt
    checksum: "ddbeda111e5182199cc762ba813ad28c"
  - dest: assets/m2/res14/test/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/test/sentence.txt
    checksum: "e19c13746cf05f064bcc7ce7608cd8fe"
  - dest: assets/m2/res14/test/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/test/target.txt
    checksum: "a975f0b5ff5ce02cc586384658a7c7e0"
  - dest: assets/m2/res14/test/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/test/target_polarity.txt
    checksum: "afc814717c31e21a341739208c5c6ac4"
  - dest: assets/m2/res14/train/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/train/opinion.txt
    checksum: "a227e694e87d5ceacef1ddecddb29b30"
  - dest: assets/m2/res14/train/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/train/sentence.txt
    checksum: "80bbddf6be9daa4127402fd8b79ab0fb"
  - dest: assets/m2/res14/train/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/train/target.txt
    checksum: "760f68f4bf858aea912a36734a17f5b3"
  - dest: assets/m2/res14/train/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res14/train/target_polarity.txt
    checksum: "5e515f961c701ff84f0a8f31def3e59a"
  - dest: assets/m2/res15/dev/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/dev/opinion.txt
    checksum: "9cfc24f8e14a084228548ef36d65537a"
  - dest: assets/m2/res15/dev/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/dev/sentence.txt
    checksum: "600ae87e8b75c935edc1b534f78d0fee"
  - dest: assets/m2/res15/dev/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/dev/target.txt
    checksum: "65014df77fceec0c2168fd5e1b65491a"
  - dest: assets/m2/res15/dev/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/dev/target_polarity.txt
    checksum: "70c304c74cec2eb19695e1318470ba68"
  - dest: assets/m2/res15/test/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/test/opinion.txt
    checksum: "7cd69afbaec3436de3a2ebb762b352aa"
  - dest: assets/m2/res15/test/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/test/sentence.txt
    checksum: "aaf39b736280af3ea2a31f73318616dd"
  - dest: assets/m2/res15/test/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/test/target.txt
    checksum: "c0816642cd645c4b56b4893ebe005167"
  - dest: assets/m2/res15/test/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/test/target_polarity.txt
    checksum: "1068a1004bfd7e200927d8fe38bedb66"
  - dest: assets/m2/res15/train/opinion.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/train/opinion.txt
    checksum: "43d765b0eccae6cab8b6e84f281928fc"
  - dest: assets/m2/res15/train/sentence.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/train/sentence.txt
    checksum: "46fea9241221a99668e893fe087b6e29"
  - dest: assets/m2/res15/train/target.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/train/target.txt
    checksum: "81d51352c87455ca738c8b925b3eb6c8"
  - dest: assets/m2/res15/train/target_polarity.txt
    url: https://raw.githubusercontent.com/NLPWM-WHU/RACL/08bbda1c1798e948a6a66fed069bc2f58bdf01d2/data/res15/train/target_polarity.txt
    checksum: "bbc6df55b1378634622e5fc7feb3b339"
  - dest: assets/m3_v1/14lap/dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14lap/dev.txt
    checksum: "e5f7116ec7ece03d2a9bd614421d5a83"
  - dest: assets/m3_v1/14lap/test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14lap/test.txt
    checksum: "ecd66d163187a53525124a8b6d11d1ab"
  - dest: assets/m3_v1/14lap/train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14lap/train.txt
    checksum: "9698898050f8ee7eadd68b4848edabe0"
  - dest: assets/m3_v1/14res/dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14res/dev.txt
    checksum: "a456832fc9260a212a327d559a053f9d"
  - dest: assets/m3_v1/14res/test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14res/test.txt
    checksum: "700caafff0257004570605075d6dbd5c"
  - dest: assets/m3_v1/14res/train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/14res/train.txt
    checksum: "b37f2154bdb64641a2b3ad5be5641c92"
  - dest: assets/m3_v1/15res/dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/15res/15rest_dev.txt
    checksum: "549d29d5d6638bf2688f1b1fe6dfe18e"
  - dest: assets/m3_v1/15res/test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/15res/15rest_test.txt
    checksum: "5cb22ffd9fcf4f15c9ed283a6a533d91"
  - dest: assets/m3_v1/15res/train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/15res/15rest_train.txt
    checksum: "63611cf2a66d28fa0b2a6ac47ad8d64d"
  - dest: assets/m3_v1/16res/dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/16res/16rest_dev.txt
    checksum: "017ab5212f524959cd1256975e74c6bf"
  - dest: assets/m3_v1/16res/test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/16res/16rest_test.txt
    checksum: "5dd503d3bb813846c826595f8bbad719"
  - dest: assets/m3_v1/16res/train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V1-AAAI2020/16res/16rest_train.txt
    checksum: "742154256b82c228ecf7d451487b2f60"
  - dest: assets/m3_v2/14lap/dev_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/dev_triplets.txt
    checksum: "d6a49af1df010088ce4dfdd7dc132af9"
  - dest: assets/m3_v2/14lap/test_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/test_triplets.txt
    checksum: "481cf1f351765f7a532faebe489bcb57"
  - dest: assets/m3_v2/14lap/train_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/train_triplets.txt
    checksum: "52cd030c5d4304d3332ea7938aeab476"
  - dest: assets/m3_v2/14res/dev_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/dev_triplets.txt
    checksum: "0b64dd4118e27f66468c4ec35b5485e2"
  - dest: assets/m3_v2/14res/test_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/test_triplets.txt
    checksum: "aa6cce632a30ca7bb1c1810326bb66e5"
  - dest: assets/m3_v2/14res/train_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/train_triplets.txt
    checksum: "8720c43a038c8ee68de817b4a440df54"
  - dest: assets/m3_v2/15res/dev_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/dev_triplets.txt
    checksum: "92f533128695fd1bf120e23b4f4363c1"
  - dest: assets/m3_v2/15res/test_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/test_triplets.txt
    checksum: "01a9ceb55b673d53263e35c96699690d"
  - dest: assets/m3_v2/15res/train_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/train_triplets.txt
    checksum: "a1ab47ddff51ff24639b66ea651c2667"
  - dest: assets/m3_v2/16res/dev_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/dev_triplets.txt
    checksum: "31e36d786b4aa0815ab20eb873207b25"
  - dest: assets/m3_v2/16res/test_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/test_triplets.txt
    checksum: "4ee231d7a38ba19566ae537f11895e47"
  - dest: assets/m3_v2/16res/train_triplets.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/train_triplets.txt
    checksum: "31f2c150d69d18dd87e9f1943d50b7c0"
  - dest: assets/mams/ACSA/test.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/test.xml
    checksum: "2b4f62b64b5f7a7ede51f6ae03ec1abc"
  - dest: assets/mams/ACSA/train.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/train.xml
    checksum: "23a870466fc24063259e3b7794880d82"
  - dest: assets/mams/ACSA/val.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/val.xml
    checksum: "111501561a8053ef29bbdb8dac60fa21"
  - dest: assets/mams/ATSA/test.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/test.xml
    checksum: "abf06fbe3cb761ccee2c571bbaed7183"
  - dest: assets/mams/ATSA/train.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/train.xml
    checksum: "75ae4828f8826beb099a1fe5fc75fa59"
  - dest: assets/mams/ATSA/val.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/val.xml
    checksum: "f14f3d11e80c4d139a5e8654812f8836"
  - dest: assets/acos/laptop_quad_dev.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_dev.tsv
    checksum: "0d39fade2fd22da991fb8c807d6725fe"
  - dest: assets/acos/laptop_quad_test.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_test.tsv
    checksum: "3193c291feec9e3eb1e48e099e4fd765"
  - dest: assets/acos/laptop_quad_train.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_train.tsv
    checksum: "1e9a852c85cfb6b17e3e64c086196e8e"
  - dest: assets/acos/rest16_quad_dev.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_dev.tsv
    checksum: "871982c76dd08ce43170bbea88e63441"
  - dest: assets/acos/rest16_quad_test.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_test.tsv
    checksum: "fa533c302a8ed625d891197d630c81dc"
  - dest: assets/acos/rest16_quad_train.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_train.tsv
    checksum: "dac3925fc0208d256c8331fab00903cf"
  - dest: assets/asqp/rest15/dev.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest15/dev.txt
    checksum: "ef67bd3de9f4a87f285ff97e34a76bff"
  - dest: assets/asqp/rest15/test.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest15/test.txt
    checksum: "d1bef425e62d33cb41de18afd363a0ec"
  - dest: assets/asqp/rest15/train.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest15/train.txt
    checksum: "eaf1380cd49f4991e0ba999b55cb73a6"
  - dest: assets/asqp/rest16/dev.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest16/dev.txt
    checksum: "a03529a42f5abefc4a6b78b9d35d0f8c"
  - dest: assets/asqp/rest16/test.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest16/test.txt
    checksum: "ca7031a0809eb393a1a6b2fce4b43c4d"
  - dest: assets/asqp/rest16/train.txt
    url: https://raw.githubusercontent.com/IsakZhang/ABSA-QUAD/ce4d4a51fc5b1abf67a315e8d15296880af3c326/data/rest16/train.txt
    checksum: "0162654ddbb3136c13ddd588d6e6740c"
  - dest: assets/dmaste/beauty/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt
    checksum: "13184bd5a1912620d09665cad43d7f34"
  - dest: assets/dmaste/beauty/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/test.txt
    checksum: "99ecc60ce6f780844d95456042221bed"
  - dest: assets/dmaste/beauty/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt
    checksum: "cd0f85a10d0431d3c8c543c9d8763655"
  - dest: assets/dmaste/book/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/dev.txt
    checksum: "fde615d428469b98368d6721f3a19a5f"
  - dest: assets/dmaste/book/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/test.txt
    checksum: "29e7eebe41bb607584fda608abe5f484"
  - dest: assets/dmaste/electronics/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt
    checksum: "01b1a976947955326260ce2f4a339d0f"
  - dest: assets/dmaste/electronics/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/test.txt
    checksum: "074401946efcc4e71c38bdb891995ed2"
  - dest: assets/dmaste/electronics/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt
    checksum: "21bd620d6ed67601df57fd08b1604a52"
  - dest: assets/dmaste/fashion/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt
    checksum: "de47ba73f330a9f16731da0576cd657a"
  - dest: assets/dmaste/fashion/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/test.txt
    checksum: "17a1b080ccd92def0295f63966eb2ecb"
  - dest: assets/dmaste/fashion/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt
    checksum: "386c3046ef9192ef31c84f2daca6bf96"
  - dest: assets/dmaste/grocery/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/dev.txt
    checksum: "7f9a054d617846660971819890adbcab"
  - dest: assets/dmaste/grocery/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/test.txt
    checksum: "1e1551cb090ec242b8e06f5315cf9062"
  - dest: assets/dmaste/home/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt
    checksum: "258fb0d32eb327222f5306d14892fb68"
  - dest: assets/dmaste/home/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/test.txt
    checksum: "18e1b885313248de1928744d9bd59968"
  - dest: assets/dmaste/home/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt
    checksum: "df9b7ef18d85226dbd5462824cdf095e"
  - dest: assets/dmaste/pet/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/pet/dev.txt
    checksum: "bade34e6d3fb39e240b6f84483bfdcfe"
  - dest: assets/dmaste/pet/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/pet/test.txt
    checksum: "13556bc85b9c87708d01aee3d3152a61"
  - dest: assets/dmaste/toy/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/toy/dev.txt
    checksum: "d00bc383c84a940b44fc2c4a36efacd1"
  - dest: assets/dmaste/toy/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/toy/test.txt
    checksum: "4abba0048a28d4a6460a40b7b26ad091"
  - dest: assets/oats/amazon_ff/quads/dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/dev.txt
    checksum: "651f185551643e82289207bf3bacd8f2"
  - dest: assets/oats/amazon_ff/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/train.txt
    checksum: "ebba83164e776439faf6f007254f9858"
  - dest: assets/oats/coursera/quads/dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/dev.txt
    checksum: "2e4ab48af30d21ca03b244e63e76715c"
  - dest: assets/oats/coursera/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/train.txt
    checksum: "10024ddc877350801f84b761343301d5"
  - dest: assets/oats/hotels/quads/dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/dev.txt
    checksum: "0a7c35628c513f2529975c1e994f123f"
  - dest: assets/oats/hotels/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/train.txt
    checksum: "50b45363c026b4ab701c4b8d2d4ad030"
  - dest: assets/memd/Books/Dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Dev.json
    checksum: "5981b1e3d6642543b30d3d88fcd8666f"
  - dest: assets/memd/Books/Test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Test.json
    checksum: "9064ce59ba9a9a984f0f4a28a866c855"
  - dest: assets/memd/Books/Train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Train.json
    checksum: "164a03d78ce1700dabeb2df45a2f5a3b"
  - dest: assets/memd/Clothing/Dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Dev.json
    checksum: "8f95f68cdaba954df3e2fe8107feb919"
  - dest: assets/memd/Clothing/Test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Test.json
    checksum: "dbcbe2b368bea71cf29a6b30b63a88e7"
  - dest: assets/memd/Clothing/Train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Train.json
    checksum: "8fac8940f26358b3434f505ce45807cd"
  - dest: assets/memd/Hotel/Dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Dev.json
    checksum: "adbeb7ca23f9cc1a939d88936c594229"
  - dest: assets/memd/Hotel/Test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Test.json
    checksum: "4e7e24db5083b0006ee1dfe1fadb91cb"
  - dest: assets/memd/Hotel/Train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Train.json
    checksum: "0e1699de1d3018386842feac92ed3bb9"
  - dest: assets/memd/Laptop/Dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Dev.json
    checksum: "d998c1d4be0f67301985e47d01aa6119"
  - dest: assets/memd/Laptop/Test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Test.json
    checksum: "f79aa764a5f113aaba28a4986822a85d"
  - dest: assets/memd/Laptop/Train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Train.json
    checksum: "7dec40e06082921b84fa1c8782bd3bbe"
  - dest: assets/memd/Restaurant/Dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Dev.json
    checksum: "bd11a88417b1a145045fd5b1a5a0af30"
  - dest: assets/memd/Restaurant/Test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Test.json
    checksum: "53d9ce13f485eb84f75adcb67e268ae0"
  - dest: assets/memd/Restaurant/Train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Train.json
    checksum: "7586569c2c5e780dd59c6f5a2af32757"
  - dest: assets/unlabelled/dmaste_amazon/book.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/book.txt
    checksum: "9c2bf9e3232c811607500838b9f6f0e6"
  - dest: assets/unlabelled/dmaste_amazon/electronics.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/electronics.txt
    checksum: "59acb7bb3379803f801c796e240caf7a"
  - dest: assets/unlabelled/dmaste_amazon/fashion.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/fashion.txt
    checksum: "da833277f8f2ec195b5ec83ad17f70bd"
  - dest: assets/unlabelled/dmaste_amazon/grocery.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/grocery.txt
    checksum: "593e9d3441b5c8b966504ada6f0d870d"
  - dest: assets/unlabelled/dmaste_amazon/home.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/home.txt
    checksum: "7e2a2614d1ebb314ece80e7cb590b625"
  - dest: assets/unlabelled/dmaste_amazon/pet.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/pet.txt
    checksum: "33f94988171ef7c47195a0dd9d060414"
  - dest: assets/unlabelled/dmaste_amazon/toy.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/toy.txt
    checksum: "e23e6d79992458450a7baa0b585a4433"
  - dest: assets/unlabelled/subjqa/electronics_dev.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/electronics/splits/dev.csv
    checksum: "a32eb7ee9c4a6f444872fc02875a7806"
  - dest: assets/unlabelled/subjqa/electronics_test.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/electronics/splits/test.csv
    checksum: "cbcc9953aff3e6195d1030bf329892b1"
  - dest: assets/unlabelled/subjqa/electronics_train.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/electronics/splits/train.csv
    checksum: "1615d1608a78f5f9757af006eef0d1bb"
  - dest: assets/unlabelled/subjqa/grocery_dev.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/grocery/splits/dev.csv
    checksum: "2d3e819e129d1ab25798cd2fa8551f94"
  - dest: assets/unlabelled/subjqa/grocery_test.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/grocery/splits/test.csv
    checksum: "07744e132cf6de2074c44188391817c7"
  - dest: assets/unlabelled/subjqa/grocery_train.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/grocery/splits/train.csv
    checksum: "947af5eb9ff0f791a6bcff0aadcbe4bf"
  - dest: assets/unlabelled/subjqa/restaurants_dev.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/restaurants/splits/dev.csv
    checksum: "a6859276c503d3bd1c397bb4a3336b44"
  - dest: assets/unlabelled/subjqa/restaurants_test.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/restaurants/splits/test.csv
    checksum: "87b339a20abe3b83dd2363804adcec2e"
  - dest: assets/unlabelled/subjqa/restaurants_train.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/restaurants/splits/train.csv
    checksum: "823cfdcc5ddac1638c9157a82950fc22"
  - dest: assets/unlabelled/subjqa/tripadvisor_dev.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/dev.csv
    checksum: "eabaeea0c643ec902067d42acb82a0f1"
  - dest: assets/unlabelled/subjqa/tripadvisor_test.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/test.csv
    checksum: "bbe7b9c116bb64047b2a72fc2039ed01"
  - dest: assets/unlabelled/subjqa/tripadvisor_train.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/train.csv
    checksum: "c6ebff530978671cbc81f00f476bc56c"
  - dest: assets/unlabelled/airlines/airline.csv
    url: https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/airline.csv
    checksum: "43aea37ade154a8bb9ae157ac129103b"
  - dest: assets/unlabelled/airlines/seat.csv
    url: https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/seat.csv
    checksum: "962ff49d1ec1bf35f443385729516ce1"
  - dest: assets/unlabelled/airports/airport.csv
    url: https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/airport.csv
    checksum: "6201b19165f4a542f7e20bfe12bf32c5"
  - dest: assets/unlabelled/airports/lounge.csv
    url: https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/lounge.csv
    checksum: "f31a9cea2da03055315e5ae3790c18b9"
  - dest: assets/unlabelled/apps/negative10k.txt
    url: https://raw.githubusercontent.com/amitt001/Android-App-Reviews-Dataset/30461678c9f854685f328c0d6f03c0be6bc1797d/negative10k.txt
    checksum: "c74af77e327f2d3a4626771d8efcf852"
  - dest: assets/unlabelled/apps/positive10k.txt
    url: https://raw.githubusercontent.com/amitt001/Android-App-Reviews-Dataset/30461678c9f854685f328c0d6f03c0be6bc1797d/positive10k.txt
    checksum: "3e32c2a5265204e5c611e668c9d32702"
  - dest: assets/unlabelled/banks/AEA000201011.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEA000201011.xlsx
    checksum: "cb0d478428f84700fa6c216432577f47"
  - dest: assets/unlabelled/banks/AEA000801018.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEA000801018.xlsx
    checksum: "d48d90e65a06d7d48c787ecee0027392"
  - dest: assets/unlabelled/banks/AEA002001013.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEA002001013.xlsx
    checksum: "e105652413a685be29160bba4889fd46"
  - dest: assets/unlabelled/banks/AEA006101017.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEA006101017.xlsx
    checksum: "199f3c529b57aa53f3fc61efc9bfbc81"
  - dest: assets/unlabelled/banks/AEA007301012.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEA007301012.xlsx
    checksum: "74355da0cd6af3558c5ec8ed9369afb9"
  - dest: assets/unlabelled/banks/AED000201015.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AED000201015.xlsx
    checksum: "fd78da3cd52e6e9659aea4c6af94d1d7"
  - dest: assets/unlabelled/banks/AEE000301011.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEE000301011.xlsx
    checksum: "849a6665747f8cb04e9e48535fef5736"
  - dest: assets/unlabelled/banks/AEE01110S227.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEE01110S227.xlsx
    checksum: "6bd2fbc1f87bd37b8a1c036aaf44fe8d"
  - dest: assets/unlabelled/banks/AEE01135A222.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEE01135A222.xlsx
    checksum: "9d21f50b5a133f83e4817ffda5dbebaa"
  - dest: assets/unlabelled/banks/AEE01195A234.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/Reviews/AEE01195A234.xlsx
    checksum: "ca64077f9296c35ea4fc6de7b9a0af62"
  - dest: assets/unlabelled/banks/TrustPilot_Company_Overview.xlsx
    url: https://raw.githubusercontent.com/le-el/trustpilot-reviews-dataset/dfeafb40a2be2afc1458ff52995933952ec1ef73/TrustPilot_Company_Overview.xlsx
    checksum: "14909dd0bdf29ed796df6f4a5960078f"
  - dest: assets/unlabelled/cars/manual_labelling_data.xlsx
    url: https://raw.githubusercontent.com/mengkai1003/Cars-Reviews-Analysis-and-Rating-Prediction/ef8fcd5df28cabfc314feb1176514b4a31b22802/manual_labelling_data.xlsx
    checksum: "50f6f5fdc43a75560c5139020377eea7"
  - dest: assets/unlabelled/employers/glassdoor_reviews.csv
    url: https://raw.githubusercontent.com/vaibhavrastogi142/CIBC_ACP_Feature_Engineering/7b2775c60c6677192f7ac746fdb57980f717e5e1/glassdoor_reviews.csv
    checksum: "f48005e4627def000698ee9657f4a3b8"
  - dest: assets/unlabelled/employers/reviews_190428.csv
    url: https://raw.githubusercontent.com/andrealianto/glassdoor-reviews/1621ca06aae3c9b713d72b6d44e90157e398319d/glassdoor-app/data/reviews_190428.csv
    checksum: "b4c6853cb5180bdd8297515da747a8e8"
  - dest: assets/unlabelled/films/sentence_polarity.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a/packages/corpora/sentence_polarity.zip
    checksum: "5cdc0cae7f558040d050c90eb2b72e97"
  - dest: assets/unlabelled/games/train.csv
    url: https://raw.githubusercontent.com/ilos-vigil/steam-review-aspect-dataset/6758afdfdda81ed46611810ba11d07cc1ca3a2e4/dataset/v1/train.csv
    checksum: "8788517d012f59e38be6e95b55fac8a7"
  - dest: assets/unlabelled/games/Football_Manager_2015.jsonlines
    url: https://raw.githubusercontent.com/mulhod/steam_reviews/c2153bf75b683fb86101398744d3ab83954ba6f3/data/Football_Manager_2015.jsonlines
    checksum: "ff75ea94ad813344af2e9e0274855deb"
  - dest: assets/exports/amazon_headphones.csv
    url: https://raw.githubusercontent.com/RavinderRai/SentiRec-Analytics/36b820395ef0973330d5a5dd1c9aca8f6ce3252d/data/amazon_reviews_dim_table.csv
    checksum: "01395aa19b7b9ad7f58061dc77f04189"
  - dest: assets/unlabelled/insurance/akc_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/akc_reviews.csv
    checksum: "a96e06b673475d08549cb2d9e59b6cb1"
  - dest: assets/unlabelled/insurance/aspca_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/aspca_reviews.csv
    checksum: "0158fa89f5cc5c64a3eac049e1b05f48"
  - dest: assets/unlabelled/insurance/embrace_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/embrace_reviews.csv
    checksum: "ba618c7936ea52a2263410195bb3b244"
  - dest: assets/unlabelled/insurance/fetch_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/fetch_reviews.csv
    checksum: "a263c23c7a0f66b12d37ebe16c895b98"
  - dest: assets/unlabelled/insurance/figo_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/figo_reviews.csv
    checksum: "92d75bdd8f1798ebaabf4ef2c0a29007"
  - dest: assets/unlabelled/insurance/healthypaws_reviews.csv
    url: https://raw.githubusercontent.com/dgazeyreyn/trustpilot-pet-insurance-reviews/33e4270d8611912d7958e478a13fd628efcf3bc3/web_scraping/healthypaws_reviews.csv
    checksum: "33b2ac38bc25bd44a4141e6ded0d3415"
  - dest: assets/unlabelled/medicines/drugLibTrain_raw.tsv
    url: https://raw.githubusercontent.com/sameera-yaya/meducate/e579ac9d9c313e1c5c65acfe3bf8a737dc8623a2/input/drugLibTrain_raw.tsv
    checksum: "e8c2b250afaa4b7be2b187886369230b"
  - dest: assets/unlabelled/pros_cons/pros_cons.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a/packages/corpora/pros_cons.zip
    checksum: "c4c7e61fb4d57a2f6c95317194da0f17"
  - dest: assets/unlabelled/support_tweets/Tweets.csv
    url: https://raw.githubusercontent.com/SayantiDutta2000/US-Airline-Dashboard/63cbd78e7d93358ff13f686294b8c51c2ac63939/Tweets.csv
    checksum: "db77167192300ac30cad4bc9726431ab"
