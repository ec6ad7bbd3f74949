from svmgui.cli import main

raise SystemExit(main())
