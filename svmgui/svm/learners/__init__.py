"""Other ways to learn two classes, which courses teach beside the SVM."""
