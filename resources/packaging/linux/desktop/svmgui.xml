<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-svmgui">
    <comment>svmgui document</comment>
    <sub-class-of type="application/json"/>
    <icon name="svmgui"/>
    <glob pattern="*.svmgui"/>
  </mime-type>
  <mime-type type="application/x-svmgui-lesson">
    <comment>svmgui lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="svmgui"/>
    <glob pattern="*.svmlesson"/>
  </mime-type>
</mime-info>
